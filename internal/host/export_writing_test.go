//go:build !js

package host

import (
	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/agent"
)

// Attachments returns what would go to the agent with a prompt.
func (h *Host) Attachments(id string, sender control.Caller, text string) ([]agent.Attachment, error) {
	s, _, err := h.find(id)
	if err != nil {
		return nil, err
	}
	return s.attachments(newTurn(sender, text))
}
