from tressette_tui.web.http.site import Site as Site
