//go:build !js

package host

import (
	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// changeNotice says who changed a session's preset, and what it now is.
func changeNotice(caller control.Caller, from, to preset.Name, duration preset.Duration, returnsTo preset.Name) transcript.Entry {
	note := locales.Text{}
	for lang := range messages {
		locale := locales.Locale{Lang: lang}
		t := messages.In(locale)
		who := t.Get("who.user")
		if id, ok := caller.PluginID(); ok {
			who = t.Get("who.plugin", "Plugin", id)
		} else if caller == control.MCP {
			who = t.Get("who.mcp")
		}
		change := t.Get("changed.preset", "Who", who, "From", from.Label(), "To", to.Label())
		if from == to {
			change = t.Get("changed.duration", "Who", who, "To", to.Label())
		}
		switch {
		case duration == preset.ThisTurn:
			change = t.Get("lasts.turn", "Change", change, "Before", returnsTo.Label())
		case duration != preset.UntilChanged:
			change = t.Get("lasts.time", "Change", change, "Duration", duration.Label(locale), "Before", returnsTo.Label())
		case from == to:
			change = t.Get("lasts.untilChanged", "Change", change)
		}
		note[lang] = change
	}
	return notice(note)
}
