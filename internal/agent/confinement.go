//go:build !js

package agent

//go:generate go run github.com/interlock/interlock/locales/generate

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/interlock/interlock/internal/process"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
)

// Confinement returns the sandbox, or an error where this system cannot confine.
type Confinement func() (*sandbox.Sandbox, error)

// NewConfinement tries the sandbox when that is first needed.
func NewConfinement(workspaces *workspace.Set) Confinement {
	return sync.OnceValues(func() (*sandbox.Sandbox, error) { return sandbox.New(workspaces) })
}

// Caveat says why there is no sandbox, and what to do. It is nil if there is one.
func (c Confinement) Caveat() locales.Text {
	switch _, err := c(); {
	case errors.Is(err, sandbox.ErrUnsupported):
		return messages.Text("caveat.unsupported")
	case errors.Is(err, sandbox.ErrMissing):
		return messages.Text("caveat.missing")
	case errors.Is(err, sandbox.ErrAppArmor):
		return messages.Text("caveat.appArmor")
	case err != nil:
		return messages.Text("caveat.broken", "Cause", err.Error())
	}
	return nil
}

// RunOutside runs a shell's command line in a project, unconfined.
func RunOutside(ctx context.Context, in *workspace.Workspace, line string, out io.Writer) (status int, err error) {
	// The answer to a request may have been long in coming.
	if err := in.Check(); err != nil {
		return 0, err
	}
	shell := sandbox.Shell(in.Set())
	if shell == "" {
		return 0, messages.Text("error.noShell").Err()
	}
	return process.Run(ctx, process.Spec{Args: []string{shell, "-c", "--", line}, Dir: in.Dir(), Env: process.Environ(), Stdout: out, Stderr: out})
}
