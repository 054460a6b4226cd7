// Package locales is the small message look-up that the components use.
//
// Messages are written in go-i18n's TOML files. Package resolve runs go-i18n
// over them on the host, and the generate command writes the result as a
// [Catalog], so a wasm binary carries tables and no template engine.
//
// It imports only the standard library.
package locales

//go:generate go run ./internal/tables
