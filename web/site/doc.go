// Package site builds a go-app program and serves it as an installable page.
//
//	s, err := site.New(ctx, site.Config{Package: "example.com/notes/wasm", Name: "Notes", Styles: css})
//	if err != nil {
//		return err
//	}
//	return http.ListenAndServe("127.0.0.1:8000", s)
//
// [New] compiles the program with the Go toolchain, and again only when its
// source has changed. A release embeds the result of [Pack] instead, and needs no
// toolchain. [Site.Export] writes the same site as static files.
//
// Unless the program itself uses net/http, that package is left out of it. go-app
// imports it for its server side, which adds about 300 kB to a download.
//
// Security headers are the caller's to set. The page works under a strict Content
// Security Policy: 'self', 'wasm-unsafe-eval' and [Site.InlineHashes]. It opens
// offline once it has been seen, and if the download fails or the program panics
// it says so and offers to reload.
//
// It replaces app.Handler, so what go-app's own loader script provides is absent:
// app.Getenv's values, its update and install hooks, and its notifications.
package site

//go:generate go run github.com/interlock/interlock/locales/generate
