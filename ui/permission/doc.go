// Package permission is two routes to a preset: the /permission [Command], and
// the [SettingsRow] that sets the default for new sessions. Both pass a gated
// preset through an acknowledged confirmation. [Row] is the row's controller, to
// test on the host or to draw differently.
//
// It never reaches a host: each is handed the functions that it calls. Of the
// other bundles it imports command, duration and primitives.
package permission

//go:generate go run github.com/interlock/interlock/locales/generate -dir locales/popup -var popupMessages
//go:generate go run github.com/interlock/interlock/locales/generate -dir locales/settings -var settingsMessages
