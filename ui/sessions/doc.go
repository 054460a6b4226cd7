// Package sessions says where an agent works, and which: the [List] of sessions by
// project, the [AddProject] form, the [AgentSelect] of an empty session, and each
// project's [AllowedHosts].
//
// It never reaches a host: each component is handed the functions that it calls.
// Of the other bundles it imports only primitives.
package sessions

//go:generate go run github.com/interlock/interlock/locales/generate
