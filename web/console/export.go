package console

import (
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/ui/dom"
)

// export saves a session as Markdown. The file's name holds nothing that an agent wrote.
func (c *console) export(session wire.Session) {
	c.exporting = true
	args, parts := wire.ExportArgs{SessionID: session.ID, Lang: c.locale.Lang}, app.Window().Get("Array").New()
	c.run(func() error {
		defer c.update(func() { c.exporting = false })
		for {
			page, err := read(&c.socket, wire.Export, args)
			if parts.Call("push", page.Markdown); err != nil || page.Next == 0 {
				return err
			}
			args.From = page.Next
		}
	}, func() {
		urls, link := app.Window().Get("URL"), dom.Document().Call("createElement", "a")
		address := urls.Call("createObjectURL", app.Window().Get("Blob").New(parts, map[string]any{"type": "text/markdown"}))
		link.Set("href", address)
		link.Set("download", "session-"+strconv.Itoa(session.Number)+".md")
		link.Call("click")
		time.AfterFunc(time.Minute, func() { urls.Call("revokeObjectURL", address) })
	})
}
