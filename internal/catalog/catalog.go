//go:build !js

package catalog

import (
	"slices"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
)

// New returns the operations on a host.
func New(h *host.Host) []control.Operation {
	return slices.Concat(projectOperations(h), sessionOperations(h), agentOperations(h), conversationOperations(h), changeOperations(h), networkOperations(h), workspaceOperations(h))
}

// Public describes the operations that plugins and MCP can call. They cannot be run.
func Public() []control.Operation {
	return control.NewGateway(control.Config{Catalog: New(nil)}).Catalog()
}

// define is control.Define for an operation that the console calls too.
func define[A, R any](id wire.Operation[A, R], d control.Definition[A, R]) control.Operation {
	d.ID = string(id)
	return control.Define(d)
}

func refuse(code control.Code, id string, pairs ...string) error {
	return &control.Error{Code: code, Message: messages.Text(id, pairs...)}
}
