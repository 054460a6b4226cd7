// Package catalog is Interlock's own operations: for each, its risk, what a
// consent prompt shows of it, and the host's method that does it.
package catalog

//go:generate go run github.com/interlock/interlock/locales/generate
