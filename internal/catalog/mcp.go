//go:build !js

package catalog

import (
	"context"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/wire"
)

// ReplaceMCPSecret returns the user's operation, for a host whose secret is its own.
func ReplaceMCPSecret(replace func() (secret string, err error)) control.Operation {
	return define(wire.ReplaceMCPSecret, control.Definition[wire.None, string]{
		UserOnly: true, Risk: control.Dangerous, Description: messages.Text("op.mcp.replaceSecret"),
		Run: func(context.Context, control.Call, wire.None) (string, error) {
			secret, err := replace()
			if err != nil {
				return "", refuse(control.StorageFailed, "secret.unsaved", "Cause", err.Error())
			}
			return secret, nil
		},
	})
}
