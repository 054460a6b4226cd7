//go:build !js

package consent

import (
	"cmp"
	"context"
	"os"
	"strings"
	"time"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/locales"
)

const (
	// An Allow that comes sooner than hasty was a click meant for something else.
	hasty = 500 * time.Millisecond
	// After this many hasty answers, the call is refused.
	maxShowings = 3
)

// dialog is the text of a native dialog. It is passed as data, never as script.
type dialog struct{ title, text, deny, allow string }

// Native is a control.Consent that raises the operating system's own dialog.
type Native struct {
	lang string
	// show reports the answer, and how long the dialog took to appear.
	show func(context.Context, dialog) (allowed bool, startup time.Duration, err error)
}

// NewNative returns a service that speaks the language of the host's locale.
func NewNative() *Native {
	posix, _, _ := strings.Cut(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")), ".")
	return &Native{lang: messages.Match(strings.ReplaceAll(posix, "_", "-")), show: show}
}

// Ask shows the dialog. It refuses a gated call unasked, because such a dialog has
// no acknowledgement box.
func (n *Native) Ask(ctx context.Context, prompt ask.Prompt) (control.Answer, error) {
	if prompt.Gated() {
		return control.Answer{}, unasked(audit.NeedsConsole, messages.Text("native.gated"))
	}
	for range maxShowings {
		start := time.Now()
		allowed, startup, err := n.show(ctx, n.dialog(ctx, prompt))
		if err != nil {
			return control.Answer{}, unasked(audit.DialogFailed, messages.Text("native.failed", "Cause", err.Error()))
		}
		if !allowed || time.Since(start)-startup >= hasty {
			return control.Answer{Allow: allowed}, nil
		}
	}
	return control.Answer{}, unasked(audit.DialogFailed, messages.Text("native.hasty"))
}

func (n *Native) dialog(ctx context.Context, prompt ask.Prompt) dialog {
	m := messages.In(locales.Locale{Lang: n.lang})
	lines := []string{m.Get("native.asks", "Plugin", prompt.Plugin, "Operation", prompt.Operation), "", prompt.Description.In(n.lang), ""}
	for _, fact := range prompt.Facts {
		lines = append(lines, m.Get("native.fact", "Name", fact.Name.In(n.lang), "Value", fact.Value.In(n.lang)))
	}
	if prompt.Revision > 0 {
		lines = append(lines, "", m.Get("native.revised"))
	}
	if expires, ok := ctx.Deadline(); ok {
		lines = append(lines, "", m.Get("native.expires", "Time", expires.Format(time.TimeOnly)))
	}
	return dialog{title: m.Get("native.title"), text: strings.Join(lines, "\n"), deny: m.Get("native.deny"), allow: m.Get("native.allow")}
}
