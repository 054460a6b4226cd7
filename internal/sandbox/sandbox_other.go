//go:build !linux && !js

package sandbox

import (
	"context"

	"github.com/interlock/interlock/internal/workspace"
)

// Sandbox needs Linux.
type Sandbox struct{}

// Box is never made.
type Box struct{}

// New returns ErrUnsupported.
func New(*workspace.Set) (*Sandbox, error) { return nil, ErrUnsupported }

// Start returns ErrUnsupported.
func (*Sandbox) Start(context.Context, Spec) (*Box, error) { return nil, ErrUnsupported }

// Sleep returns ErrUnsupported.
func (*Box) Sleep() ([]workspace.Held, error) { return nil, ErrUnsupported }

// Wake returns ErrUnsupported.
func (*Box) Wake(context.Context, bool) error { return ErrUnsupported }

// Wait returns ErrUnsupported.
func (*Box) Wait() (status int, err error) { return 0, ErrUnsupported }

// Hides reports false.
func (*Box) Hides(string) bool { return false }

// Anticipate does nothing.
func (*Sandbox) Anticipate(*Box) {}

// Release does nothing.
func (*Sandbox) Release(string) {}
