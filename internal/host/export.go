//go:build !js

package host

import (
	"context"

	"github.com/interlock/interlock/internal/host/export"
	"github.com/interlock/interlock/internal/wire"
)

// Export returns a part of a session as Markdown, small enough for one message.
func (h *Host) Export(ctx context.Context, args wire.ExportArgs) (part wire.Exported, err error) {
	const batch, enough = 100, 1 << 20
	placed(ctx)
	s, err := h.Session(args.SessionID)
	if err != nil {
		return part, err
	}
	var text []byte
	if args.From == 0 {
		text = []byte(export.Heading(s.Title, s.Number, s.Agent, s.Workspace, args.Lang))
	}
	for part.Next = args.From; part.Next < s.Entries && len(text) < enough; part.Next += batch {
		entries, err := h.Transcript(s.ID, part.Next, batch)
		if err != nil {
			return part, err
		}
		text = append(text, export.Entries(entries, args.Lang)...)
	}
	if part.Markdown = string(text); part.Next >= s.Entries {
		part.Next = 0
	}
	return part, nil
}
