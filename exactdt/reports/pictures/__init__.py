"""Trees and charts as drawings, and a drawing as SVG or TikZ."""
