"""The claims of the two papers, one module for each section."""

# In the order of the papers. The other modules hold what these share.
MODULES = (
    "fp_section_3",
    "fp_section_4",
    "fp_lemma_12",
    "fp_lemma_c1",
    "fp_lemma_c1_steps",
    "fp_lemma_c2",
    "fp_lemma_c2_steps",
    "fp_section_5",
    "fp_section_6",
    "fp_section_7",
    "blqt_smoothing",
    "blqt_gaps",
    "blqt_memory_first",
    "blqt_theorems",
)
