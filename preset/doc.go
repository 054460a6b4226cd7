// Package preset names the permission presets, and says which need the gate and
// how long one lasts.
//
// It is plain Go, shared by the host and the browser, and imports only locales.
package preset

//go:generate go run github.com/interlock/interlock/locales/generate
