// Package consent is the page's side of plugins: the [Panel] that a plugin runs
// in, the [Grants] that the user gives it, the [Prompt] that its dangerous calls
// wait on, and the [AuditView] of what it did. [MCPSecret] is for the other
// kind of caller.
//
// It never reaches a host: each component is handed the functions that it calls.
// Of the other bundles it imports only primitives.
package consent

//go:generate go run github.com/interlock/interlock/locales/generate
