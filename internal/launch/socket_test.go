//go:build !js

package launch_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/limits"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

func never() bool { return false }

func (r *rig) askToDelete() int {
	r.t.Helper()
	return r.Send(pluginCall("session/delete", args{"sessionId": hosttest.SessionID(1)}, true))
}

func TestTheFirstAnswerSettlesAPromptAndFitsNoOther(t *testing.T) {
	r := start(t, small)
	other := r.newTab()
	r.grant(true)
	first := r.askToDelete()
	stale := r.prompt().ID
	second := r.askToDelete()
	other.Until("the prompt", func() bool { return other.State.Consent != nil })
	other.Do(wire.Request{Answer: &wire.Answer{Prompt: stale}})
	hosttest.Expect(t, r.Reply(first), control.PermissionDenied)

	r.Until("the next prompt", func() bool { return r.State.Consent != nil && r.State.Consent.ID != stale })
	r.Do(wire.Request{Answer: &wire.Answer{Prompt: stale, Allow: true}})
	r.answer(false)
	hosttest.Expect(t, r.Reply(second), control.PermissionDenied)
}

func TestAPromptGoesWithItsCallerOrGrant(t *testing.T) {
	for name, withdraw := range map[string]func(r *rig, call int){
		"the panel": func(r *rig, call int) { r.Send(wire.Request{Cancel: call}) },
		"the tab":   func(r *rig, _ int) { _ = r.Socket.CloseNow() },
		"the grant": func(r *rig, _ int) { r.grant(false) },
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t, small)
			other := r.newTab()
			r.grant(true)
			call := r.askToDelete()
			other.Until("the prompt", func() bool { return other.State.Consent != nil })
			id := other.State.Consent.ID
			withdraw(r, call)
			other.Until("it to go", func() bool { return other.State.Consent == nil })
			if other.Do(wire.Request{Answer: &wire.Answer{Prompt: id, Allow: true}}); len(other.Sessions()) != 2 {
				t.Error("the session was deleted")
			}
		})
	}
}

func TestRevokingDropsAPluginsQueuedPrompts(t *testing.T) {
	r := start(t, small)
	r.grant(true)
	hosttest.Expect(t, r.Do(wire.Prompt.Call(wire.PromptArgs{SessionID: r.session, Text: "!true"})), "")
	r.Until("a request", func() bool { return r.State.Session.Activity == wire.Waiting })
	hosttest.Expect(t, r.Do(pluginCall("agent/prompt", args{"sessionId": r.session, "text": "true"}, false)), "")
	if r.grant(false); r.Entries[2].Sender != "plugin:p" || r.Entries[2].Status != "stopped" {
		t.Errorf("entries = %+v", r.Entries)
	}
}

func TestATabGetsOnlyItsViewAndBeforeTheReply(t *testing.T) {
	r := start(t, hosttest.Size{Sessions: 1000, Entries: 5000})
	if len(r.Sessions()) != 49 || r.List.Rows != 1001 || len(r.Entries) != wire.TailEntries || r.Pushes != 2 { // the challenge, and then all of it
		t.Errorf("%d rows, %d entries, %d pushes", len(r.Sessions()), len(r.Entries), r.Pushes)
	}
	r.Do(wire.Request{View: &wire.View{Session: r.session, ListCount: 1 << 40, EntriesFrom: 100}})
	if len(r.Sessions()) != limits.ListRows-1 || len(r.Entries) != wire.WindowEntries || r.Entries[100].Text != "echo line 50" {
		t.Errorf("%d rows, %d entries", len(r.Sessions()), len(r.Entries))
	}
	for range 10 {
		for _, name := range []preset.Name{preset.ReadOnly, preset.WorkspaceWrite} {
			if r.SetPreset(r.session, name); r.State.Session.Preset != name {
				t.Fatal("a reply came before its change")
			}
		}
	}
}

func TestTooManyTabsAreToldSo(t *testing.T) {
	r := start(t, small)
	origin, _ := hosttest.SplitLink(r.link)
	for range limits.Tabs - 1 {
		hosttest.Expect(t, hosttest.Dial(t, origin).SignIn(release, r.Secret, ""), "")
	}
	hosttest.Expect(t, hosttest.Dial(t, origin).SignIn(release, r.Secret, ""), control.LimitExceeded)
}

func TestStrangersCannotCrowdOutATab(t *testing.T) {
	r := start(t, small)
	origin, _ := hosttest.SplitLink(r.link)
	for range limits.Strangers {
		hosttest.Dial(t, origin)
	}
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
	if _, _, err := websocket.Dial(t.Context(), origin+wire.Path, options); err == nil { //nolint:bodyclose // Dial closes it
		t.Error("one more stranger was let in")
	}
	hosttest.Expect(t, r.SetPreset(r.session, preset.ReadOnly), "")
}

func TestThereIsALastSession(t *testing.T) {
	r := start(t, hosttest.Size{Sessions: limits.Sessions - 1})
	hosttest.Expect(t, r.Do(wire.CreateSession.Call(wire.CreateArgs{})), "")
	hosttest.Expect(t, r.Do(wire.CreateSession.Call(wire.CreateArgs{})), control.LimitExceeded)
}

func TestOversizeMessagesEndOnlyTheirConnection(t *testing.T) {
	r := start(t, small)
	origin, _ := hosttest.SplitLink(r.link)
	for size, tab := range map[int]*hosttest.Tab{limits.HelloBytes: hosttest.Dial(t, origin), limits.MessageBytes: r.newTab()} {
		// The host may hang up before all of it is written.
		_ = tab.Socket.Write(t.Context(), websocket.MessageText, []byte(`{"id":1`+strings.Repeat(" ", size)+`}`))
		if reply, err := tab.Try(wire.Request{Cancel: 1}); err == nil {
			t.Errorf("%d bytes were taken: %+v", size, reply)
		}
	}

	// The largest body passes, however much escaping swells it.
	r.grant(true)
	body := `{"operation":"session/list","args":{"x":"` + strings.Repeat("<", control.MaxRequestBytes-100) + `"}}`
	if reply := r.Do(wire.Request{Plugin: &wire.PluginCall{Plugin: "p", Body: body}}); !strings.Contains(reply.Error.Error(), "is not known") {
		t.Errorf("reply = %v", reply.Error)
	}
}

func TestASignedOutTabCanDoNothingMore(t *testing.T) {
	r := start(t, small)
	other := r.newTab()
	hosttest.Expect(t, r.Do(wire.Request{SignOutOthers: true}), "")
	if _, err := other.Try(wire.Request{Command: &wire.Command{SessionID: r.session, Line: preset.FullAccess.Command()}}); err == nil {
		t.Error("the other tab was answered")
	}
	origin, key := hosttest.SplitLink(r.link)
	for secret, key := range map[string]string{other.Secret: "", "": key} {
		tab := hosttest.Dial(t, origin)
		hosttest.Expect(t, tab.SignIn(release, secret, key), wire.SignedOut)
		if websocket.CloseStatus(tab.Read(never)) != websocket.StatusPolicyViolation {
			t.Error("the connection was not closed")
		}
	}
	if r.world(); r.State.Session.Preset != preset.WorkspaceWrite {
		t.Errorf("preset = %s", r.State.Session.Preset)
	}
}

// Nothing that a tab sends may stop the host from serving another.
func FuzzSocket(f *testing.F) {
	for _, message := range []string{
		`{"id":1,"view":{"session":"x","listFrom":-9,"listCount":9223372036854775807,"entriesFrom":9223372036854775807}}`,
		`{"id":1,"audit":{"offset":-1,"limit":-1}}`,
		`{"id":1,"plugin":{"plugin":"p","body":"{\"operation\":\"session/getTranscript\",\"args\":{\"sessionId\":\"seed000000000002\",\"from\":9223372036854775807}}"}}`,
		`{"id":1,"plugin":{"plugin":"../x","list":true}}`,
		`{"id":1,"command":{"sessionId":"seed000000000002","line":"/permission read-only"}}`,
		`{"id":1,"hello":{},"answer":{"prompt":0,"allow":true}}`,
		`null`, `[`,
	} {
		f.Add(message)
	}
	r := start(f, hosttest.Size{Sessions: 2, Entries: 200, Audit: 10})
	r.grant(true)
	origin, _ := hosttest.SplitLink(r.link)
	f.Fuzz(func(t *testing.T, message string) {
		// A prompt would run whatever the fuzzer made up.
		if strings.Contains(message, "agent") || strings.Contains(message, `\u`) {
			return
		}
		tab := hosttest.Dial(t, origin)
		hosttest.Expect(t, tab.SignIn(release, r.Secret, ""), "")
		must(t, tab.Socket.Write(context.Background(), websocket.MessageText, []byte(message)))
		_, _ = tab.Try(wire.Request{Audit: &audit.Query{}}) // it may have been hung up on
		hosttest.Expect(t, hosttest.Dial(t, origin).SignIn(release, r.Secret, ""), "")
	})
}

// BenchmarkPresetChange lasts until each of ten tabs has seen the change. It
// includes the syncs of the audit log and the store.
func BenchmarkPresetChange(b *testing.B) {
	r := start(b, hosttest.Size{Sessions: 5000, Entries: 50_000})
	var others []*hosttest.Tab
	for range 9 {
		others = append(others, r.newTab())
	}
	next, other := preset.ReadOnly, preset.WorkspaceWrite
	for b.Loop() {
		r.SetPreset(r.session, next)
		for _, tab := range others {
			tab.Until("the change", func() bool { return tab.State.Session.Preset == next })
		}
		next, other = other, next
	}
}

func BenchmarkPluginCall(b *testing.B) {
	r := start(b, small)
	r.grant(true)
	call := pluginCall("session/get", args{"sessionId": r.session}, false)
	for b.Loop() {
		hosttest.Expect(b, r.Do(call), "")
	}
}

func BenchmarkMCPCall(b *testing.B) {
	r := start(b, small)
	client := r.mcp()
	for b.Loop() {
		r.tool(client, "session/get", args{"sessionId": r.session})
	}
}
