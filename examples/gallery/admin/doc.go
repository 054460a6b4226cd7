// Package admin is a small admin app, built from the suite's public packages: a
// table with row menus, a form in a dialog, a picker and a bulk delete.
package admin

//go:generate go run github.com/interlock/interlock/locales/generate
//go:generate go run github.com/interlock/interlock/locales/generate -overrides -dir overrides -var suiteInFrench

import "embed"

// Source is the files that draw it.
//
//go:embed app.go table.go form.go delete.go move.go
var Source embed.FS

// CSS lays out the table. The rest is the suite's.
//
//go:embed admin.css
var CSS string
