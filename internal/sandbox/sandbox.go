//go:build !js

// Package sandbox confines a process, and all that it starts, to one project.
//
// It is never best-effort: [New] fails unless a trial command runs under every
// restriction, and [Sandbox.Start] runs nothing that it cannot confine.
package sandbox

import (
	"errors"
	"io"
	"net/http"

	"github.com/interlock/interlock/internal/sandbox/proxy"
	"github.com/interlock/interlock/internal/workspace"
)

// The reasons why a system cannot confine. Any other error from New is
// bubblewrap's own.
var (
	ErrUnsupported = errors.New("this system has no sandbox")
	ErrMissing     = errors.New("bubblewrap is not installed")
	ErrAppArmor    = errors.New("AppArmor keeps bubblewrap from making namespaces")
)

// ErrStale says that a sleeping process cannot be woken, and must be started again.
var ErrStale = errors.New("the sandbox is out of date")

// What a confined process finds.
const (
	// Home is its HOME.
	Home = ownDir + "/home"
	// GitConfig has the user's name and ignores. Git takes it for the system's.
	GitConfig = ownDir + "/gitconfig"
	// ToolURL is where Spec.Tool is served.
	ToolURL = "http://" + proxyAddress + "/mcp"

	proxyAddress = "127.0.0.1:3128"
	// ownDir holds the files that the host makes for a confined process.
	ownDir = "/run/interlock"
)

// Spec says what to confine, and how.
type Spec struct {
	Workspace *workspace.Workspace
	// Writable lets it change the project.
	Writable bool
	// Owner is the id of its session, which is told of anything held after a kill.
	Owner string
	// Home names its lasting HOME, as for [workspace.Workspace.Home].
	Home string

	// Args starts with the program's absolute path. That is shown with what it needs,
	// as the tools on the PATH are, and so is each file in Show.
	Args, Show []string
	// Env is added to the variables that every confined process gets, and wins.
	Env            []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// Free lists the host:port pairs that need no answer, and Blocked the host names
	// that are refused unasked. A leading * stands for any start. Network decides on
	// the rest.
	Free, Blocked []string
	Network       proxy.Policy
	// Tool, if set, is served at ToolURL.
	Tool http.Handler
}
