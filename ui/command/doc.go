// Package command is slash commands for a text field: the [Palette] that offers
// and intercepts them, and the [PopupSelectView] in which an option is picked.
// The Palette also completes file names after an @.
// [Popup] is that view's controller, to test on the host or to draw differently.
//
// It gates through data. Give a [SelectOption] a [Confirmation], and no route,
// picked or typed, selects it without an acknowledged dialog. The package knows
// nothing of presets, and of the other bundles imports only primitives.
package command

//go:generate go run github.com/interlock/interlock/locales/generate
