// Package locales is the small message look-up that the components use.
//
// Messages are written in go-i18n's TOML files. Package resolve runs go-i18n
// over them on the host, and the generate command writes the result as a
// [Catalog], so a wasm binary carries tables and no template engine.
// [Messages.Plural] picks the plural form that go-i18n would, and [Fold] prepares
// text for a search.
//
// It imports only the standard library.
package locales

//go:generate go run ./internal/tables
