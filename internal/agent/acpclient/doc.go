// Package acpclient runs a coding agent that speaks the Agent Client Protocol,
// one process for each session that is in use.
//
// Below Full access the whole process is in the sandbox, with a private copy of the
// user's settings, and can write the project only during a turn. A known agent is
// kept in a mode in which it asks, so that the host can allow what the sandbox
// contains and show the user the rest. It is killed when the preset is lowered.
package acpclient

//go:generate go run github.com/interlock/interlock/locales/generate
