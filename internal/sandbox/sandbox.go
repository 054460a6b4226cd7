//go:build !js

// Package sandbox runs a command line confined to a workspace, with bubblewrap.
//
// It is never best-effort: [New] fails unless a trial command runs under every
// restriction, and [Sandbox.Run] runs nothing that it cannot confine.
package sandbox

import (
	"errors"
	"io"

	"github.com/interlock/interlock/internal/workspace"
)

// The reasons why a system cannot confine. Any other error from New is
// bubblewrap's own.
var (
	ErrUnsupported = errors.New("this system has no sandbox")
	ErrMissing     = errors.New("bubblewrap is not installed")
)

// Command is one command line to confine.
type Command struct {
	Workspace *workspace.Workspace
	Line      string
	// Writable lets it change the workspace.
	Writable bool
	Output   io.Writer
}

// Result is how a Command ended.
type Result struct {
	Status int
	// Disabled lists what the command made that would later have run unconfined,
	// such as a new repository, by the names to which it has been moved.
	Disabled []string
}
