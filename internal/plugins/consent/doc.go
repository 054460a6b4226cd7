// Package consent has the host's two ways of asking the user: in the console's
// own page, and in a dialog of the operating system.
package consent

//go:generate go run github.com/interlock/interlock/locales/generate
