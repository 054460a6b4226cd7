//go:build !js

// Package hosttest drives a host with no browser, for tests and benchmarks.
package hosttest

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// Patience is how long a wait lasts before it fails the test.
const Patience = 60 * time.Second

// Tab speaks the wire protocol as the console does, and keeps what it is sent.
// It reads only inside its methods, so a Tab that is left alone is a stalled one.
type Tab struct {
	Socket *websocket.Conn
	// Secret is the browser's own, if the host has just given one.
	Secret string
	Mark   wire.Mark

	Host    wire.Host
	State   wire.State
	List    wire.List
	Window  wire.Transcript
	Entries map[int]transcript.Entry
	// Pushes counts the messages that have been read.
	Pushes int

	t       testing.TB
	origin  string
	lastID  int
	held    wire.Window
	replies map[int]wire.Reply
}

// SplitLink returns the origin and the key of a sign-in link.
func SplitLink(link string) (origin, key string) {
	origin, key, _ = strings.Cut(link, "/#"+wire.KeyParam+"=")
	return origin, key
}

// Dial opens a socket, which lasts until the test ends, and says nothing yet.
func Dial(t testing.TB, origin string) *Tab {
	t.Helper()
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
	socket, _, err := websocket.Dial(t.Context(), origin+wire.Path, options) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	socket.SetReadLimit(-1)
	return &Tab{Socket: socket, Entries: map[int]transcript.Entry{}, t: t, origin: origin, replies: map[int]wire.Reply{}}
}

// Open signs in with a link, and views the newest session and 50 of the list.
func Open(t testing.TB, link, release string) *Tab {
	t.Helper()
	origin, key := SplitLink(link)
	tab := Dial(t, origin)
	welcome := Result[wire.Welcome](t, tab.SignIn(release, "", key))
	tab.Secret, tab.Mark = welcome.Secret, welcome.Mark
	return tab
}

// Hello has the host prove itself.
func (tab *Tab) Hello(release string) wire.Handshake {
	tab.t.Helper()
	hello := wire.Hello{Release: release, Nonce: rand.Text()}
	return wire.Handshake{Origin: tab.origin, Hello: hello, Challenge: Result[wire.Challenge](tab.t, tab.Do(wire.Request{Hello: &hello}))}
}

// SignIn offers a secret and a key, whether or not the host has shown that it knows them.
func (tab *Tab) SignIn(release, secret, key string) wire.Reply {
	tab.t.Helper()
	handshake, view := tab.Hello(release), wire.View{ListCount: 50, EntriesFrom: wire.Tail}
	return tab.Do(wire.Request{SignIn: &wire.SignIn{Secret: handshake.Mask(secret), Key: handshake.Mask(key), View: view}})
}

// Code returns a reply's error code, which is empty for success.
func Code(reply wire.Reply) control.Code {
	if reply.Error == nil {
		return ""
	}
	return control.Code(reply.Error.Code)
}

// Expect fails the test unless a reply has that code.
func Expect(t testing.TB, reply wire.Reply, code control.Code) {
	t.Helper()
	if Code(reply) != code {
		t.Fatalf("reply = %+v %s, want code %q", reply.Error, reply.Result, code)
	}
}

// Result decodes a reply that must be a success.
func Result[T any](t testing.TB, reply wire.Reply) (result T) {
	t.Helper()
	Expect(t, reply, "")
	if err := json.Unmarshal(reply.Result, &result); err != nil {
		t.Fatal(err)
	}
	return result
}

// Try sends a request and waits for its reply. It fails if the connection does.
func (tab *Tab) Try(request wire.Request) (wire.Reply, error) {
	id, err := tab.send(request)
	if err != nil {
		return wire.Reply{}, err
	}
	return tab.reply(id)
}

// Do is Try for a connection that must last.
func (tab *Tab) Do(request wire.Request) wire.Reply {
	tab.t.Helper()
	return tab.Reply(tab.Send(request))
}

// Send sends a request, and returns its id for Reply.
func (tab *Tab) Send(request wire.Request) int {
	tab.t.Helper()
	id, err := tab.send(request)
	if err != nil {
		tab.t.Fatal(err)
	}
	return id
}

// Post sends a request that wants no reply. A lost connection shows in the next.
func (tab *Tab) Post(request wire.Request) {
	_ = wsjson.Write(tab.t.Context(), tab.Socket, request)
}

// Reply waits for the reply to a request.
func (tab *Tab) Reply(id int) wire.Reply {
	tab.t.Helper()
	reply, err := tab.reply(id)
	if err != nil {
		tab.t.Fatal(err)
	}
	return reply
}

// Sessions returns those of the list that the tab holds, in the order shown.
func (tab *Tab) Sessions() (sessions []wire.Session) {
	for _, p := range tab.List.Projects {
		sessions = append(sessions, p.Sessions...)
	}
	return sessions
}

// SetPreset sends the /permission command.
func (tab *Tab) SetPreset(session string, name preset.Name) wire.Reply {
	tab.t.Helper()
	return tab.Do(wire.Request{Command: &wire.Command{SessionID: session, Line: name.Command()}})
}

// Until reads pushes until a condition holds.
func (tab *Tab) Until(what string, condition func() bool) {
	tab.t.Helper()
	if err := tab.Read(condition); err != nil {
		tab.t.Fatalf("waiting for %s: %v\nstate: %+v\nentries: %.300v", what, err, tab.State.Session, tab.Entries)
	}
}

// Read is Until, with an error in place of a failure.
func (tab *Tab) Read(done func() bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	for !done() {
		var push wire.Push
		if err := wsjson.Read(ctx, tab.Socket, &push); err != nil {
			return err
		}
		tab.apply(push)
	}
	return nil
}

func (tab *Tab) send(request wire.Request) (int, error) {
	ctx, cancel := context.WithTimeout(context.Background(), Patience)
	defer cancel()
	tab.lastID++
	request.ID = tab.lastID
	return request.ID, wsjson.Write(ctx, tab.Socket, request)
}

func (tab *Tab) reply(id int) (wire.Reply, error) {
	defer delete(tab.replies, id)
	err := tab.Read(func() bool { return tab.replies[id].ID == id })
	return tab.replies[id], err
}

func (tab *Tab) apply(push wire.Push) {
	tab.Pushes++
	if push.Host != nil {
		tab.Host = *push.Host
	}
	if push.State != nil {
		tab.State = *push.State
	}
	if push.List != nil {
		tab.List = *push.List
	}
	if window := push.Transcript; window != nil {
		tab.held.Move(window)
		clear(tab.Entries)
		for _, entry := range tab.held.Entries {
			tab.Entries[entry.Seq] = *entry
		}
		tab.Window = *window
	}
	for _, reply := range push.Replies {
		tab.replies[reply.ID] = reply
	}
}
