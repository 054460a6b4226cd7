//go:build js

package console

import (
	"cmp"
	"os"
	"strconv"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/testkit/sweep"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/uitest"
)

// This is a spec because only inside the wasm can Go's garbage be collected, and
// js.Funcs and goroutines be counted. It plays the host, and scripts its clicks
// so that UITEST_ROUNDS=1000 stays quick. A round switches session, and opens
// and closes every dialog.
func TestDialogsAndSessionSwitchesLeakNothing(t *testing.T) {
	rounds, err := strconv.Atoi(cmp.Or(os.Getenv("UITEST_ROUNDS"), strconv.Itoa(sweep.Size(4, 20))))
	if err != nil {
		t.Fatal(err)
	}
	sessions := []wire.Session{{ID: "a", Number: 1, Preset: preset.ReadOnly}, {ID: "b", Number: 2, Preset: preset.ReadOnly}}
	c := &console{link: online}
	c.host.Presets, c.list = preset.Builtin(), wire.List{Rows: 3, Projects: []wire.Project{{Name: "shop", Total: 2, Sessions: sessions}}}
	c.state = wire.State{Default: preset.ReadOnly, DefaultRevision: 1}
	page := uitest.Mount(t, c, "[popover].sidebar { display: block }")

	// await makes a change, and waits until that many elements match.
	await := func(want int, selector string, change func()) {
		c.update(change)
		for renders := 0; ; renders++ {
			drawn := make(chan int)
			c.update(func() {
				c.ctx.Defer(func(app.Context) {
					go func() { drawn <- dom.Document().Call("querySelectorAll", selector).Length() }()
				})
			})
			if got := <-drawn; got == want {
				return
			} else if renders > 20 {
				t.Fatalf("%d of %s, want %d", got, selector, want)
			}
		}
	}
	step := func(dialogs int, change func()) { await(dialogs, "dialog[open]", change) }
	click := func(selector string) { dom.Document().Call("querySelector", selector).Call("click") }
	round := func(n int) {
		session := sessions[n%2]
		step(1, func() {
			c.view.Session, c.settingsOpen, c.editing = session.ID, false, edit{}
			c.state.Consent = &wire.Consent{ID: n, Prompt: ask.Prompt{Plugin: "tidy", FullAccess: true}}
			c.window.Move(&wire.Transcript{Session: session.ID, To: 2, Total: 2, Entries: []transcript.Entry{
				{Seq: 0, Kind: transcript.Prompt, Text: strconv.Itoa(n)},
				{Seq: 1, Kind: transcript.Request, Status: transcript.Pending, RequestID: n},
			}})
		})
		step(3, func() { c.settingsOpen, c.editing = true, edit{renaming, session} })
		step(1, func() { c.state.Consent, c.editing = nil, edit{} })
		for i, picker := range []string{".il-chip", ".il-default"} {
			await(1, picker+" :popover-open .il-item[data-danger]", func() { click(picker + " .il-menu-button") })
			step(2+i, func() { click(picker + " .il-item[data-danger]") })
		}
		step(4, func() {
			draftField().Set("value", "/permission full access")
			draftField().Get("form").Call("requestSubmit")
		})
		step(5, func() { c.editing = edit{deleting, session} })
	}
	n := 1 // odd, so that a round goes to the second session and back
	page.ExpectNoLeak(rounds, func() {
		round(n)
		n += 2
		step(0, func() { c.view.Session, c.settingsOpen, c.editing = sessions[0].ID, false, edit{} })
		page.Press("Enter") // a new press, which ends the last gesture
	})
}
