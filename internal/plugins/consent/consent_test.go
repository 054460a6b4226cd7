//go:build !js

package consent

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host/changes"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var prompt = ask.Prompt{
	Plugin: "tidy", Operation: "session/delete", Description: locales.Text{"en": "Delete a <b>session</b> & more.", "zh": "删除会话。"},
	Facts: []ask.Fact{{Name: locales.Plain("Session"), Value: locales.Plain("#3")}},
}

func TestWithNoConsoleOpenThePageRefuses(t *testing.T) {
	if answer, err := NewPage(&changes.Hub{}).Ask(t.Context(), prompt); answer.Allow || err == nil {
		t.Errorf("answer = %+v, %v", answer, err)
	}
}

func TestNativeAnswers(t *testing.T) {
	type showing struct {
		allowed        bool
		startup, after time.Duration
		err            error
	}
	const ms = time.Millisecond
	quick, slow := showing{allowed: true, after: 499 * ms}, showing{allowed: true, after: 500 * ms}
	for name, c := range map[string]struct {
		showings []showing
		allow    bool
	}{
		"a considered Allow":            {[]showing{slow}, true},
		"a quick Deny":                  {[]showing{{}}, false},
		"a hasty Allow is asked again":  {[]showing{quick, slow}, true},
		"and can then be denied":        {[]showing{quick, {}}, false},
		"but not for ever":              {[]showing{quick, quick, quick}, false},
		"starting up is not reading":    {[]showing{{allowed: true, startup: 400 * ms, after: 800 * ms}, {}}, false},
		"a failure is always a refusal": {[]showing{{allowed: true, after: time.Second, err: errors.New("no display")}}, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			shown := 0
			native := &Native{show: func(context.Context, dialog) (bool, time.Duration, error) {
				s := c.showings[shown]
				shown++
				time.Sleep(s.after)
				return s.allowed, s.startup, s.err
			}}
			if answer, _ := native.Ask(t.Context(), prompt); answer.Allow != c.allow || answer.Acknowledged || shown != len(c.showings) {
				t.Errorf("%s: %+v after %d showings", name, answer, shown)
			}
		})
	}
}

func TestNativeRefusesAGatedCallUnasked(t *testing.T) {
	native := &Native{} // showing anything would panic
	for _, gated := range []ask.Prompt{{FullAccess: true}, {Warning: locales.Plain("Unconfined.")}} {
		if answer, err := native.Ask(t.Context(), gated); answer.Allow || err == nil {
			t.Errorf("answer = %+v, %v", answer, err)
		}
	}
}

func TestNativeSpeaksTheLocalesLanguage(t *testing.T) {
	for locale, want := range map[string]string{
		"C.UTF-8":     "The plugin tidy asks to run session/delete.\n\nDelete a <b>session</b> & more.\n\nSession: #3",
		"zh_CN.UTF-8": "删除会话。",
	} {
		t.Setenv("LC_ALL", locale)
		if got := NewNative().dialog(t.Context(), prompt).text; !strings.Contains(got, want) {
			t.Errorf("%s: %q", locale, got)
		}
	}
}

func TestAnAllowOfAnEarlierRevisionIsAskedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hub := &changes.Hub{}
		_, stop := hub.Watch()
		defer stop()
		page, allowed := NewPage(hub), make(chan bool, 1)
		go func() {
			answer, _ := page.Ask(t.Context(), prompt)
			allowed <- answer.Allow
		}()
		synctest.Wait()
		first, _ := page.Showing()
		page.Revise(ask.Prompt{Revision: 1})
		page.Answer(wire.Answer{Prompt: first.ID, Allow: true})
		second, _ := page.Showing()
		if second == nil || second.ID == first.ID {
			t.Fatalf("showing %+v", second)
		}
		if page.Answer(wire.Answer{Prompt: second.ID, Revision: 1, Allow: true}); !<-allowed || page.Revise(prompt) {
			t.Error("the revised prompt was not settled")
		}
	})
}

func TestAnExpiredPromptSaysSo(t *testing.T) {
	hub := &changes.Hub{}
	_, stop := hub.Watch()
	defer stop()
	ctx, cancel := context.WithTimeoutCause(t.Context(), 0, &control.Error{Reason: audit.TimedOut})
	defer cancel()
	page := NewPage(hub)
	_, err := page.Ask(ctx, prompt)
	if showing, lapsed := page.Showing(); err == nil || showing != nil || !strings.Contains(lapsed.Notice["en"], "tidy did not run session/delete: the prompt expired") {
		t.Errorf("%v; showing %+v, lapsed %+v", err, showing, lapsed)
	}
}
