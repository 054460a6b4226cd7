//go:build !linux && !js

package sandbox

import (
	"context"

	"github.com/interlock/interlock/internal/workspace"
)

// Sandbox needs Linux.
type Sandbox struct{}

// New returns ErrUnsupported.
func New(*workspace.Set) (*Sandbox, error) { return nil, ErrUnsupported }

// Run returns ErrUnsupported.
func (*Sandbox) Run(context.Context, Command) (Result, error) { return Result{}, ErrUnsupported }
