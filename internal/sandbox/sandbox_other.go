//go:build !linux && !js

package sandbox

import "context"

// Sandbox needs Linux.
type Sandbox struct{}

// New returns ErrUnsupported.
func New(Config) (*Sandbox, error) { return nil, ErrUnsupported }

// Run returns ErrUnsupported.
func (*Sandbox) Run(context.Context, Command) (Result, error) { return Result{}, ErrUnsupported }
