// Package sessions says where an agent works, and which: the [List] of sessions by
// project, the [AddProject] form, and the [AgentSelect] of an empty session.
//
// It never reaches a host: each component is handed the functions that it calls.
// Of the other bundles it imports only primitives.
package sessions

//go:generate go run github.com/interlock/interlock/locales/generate
