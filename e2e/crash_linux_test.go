package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/testkit/hosttest"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/preset"
)

var crashes = flag.Int("crashes", 5, "how many times TestCrashes kills the host")

// ledger is what must outlast a crash: "default", "grant", and for each session,
// its title and preset under its number.
type ledger map[string]string

func ledgerOf(tab *hosttest.Tab) ledger {
	l := ledger{"default": string(tab.State.Default), "grant": strconv.FormatBool(tab.State.Plugins[1].Permissions["desktop.control"])}
	for _, s := range tab.Sessions() {
		l[fmt.Sprint("title ", s.Number)], l[fmt.Sprint("preset ", s.Number)] = s.Title, string(s.Preset)
	}
	return l
}

// crashModel predicts the ledger by itself, from the requests alone.
type crashModel struct {
	acknowledged ledger
	lastSession  int
	// dangerous counts the acknowledged changes that have a STARTED line.
	dangerous int
}

// change picks a request, and returns the ledger as it would be afterwards. It
// leaves session 1, which runs a command, alone.
func (m *crashModel) change(random *rand.Rand, rows []wire.Session) (request wire.Request, after ledger, dangerous bool) {
	after = maps.Clone(m.acknowledged)
	name, word := preset.Builtin()[random.IntN(3)].Name, strconv.Itoa(random.Int())

	kind := random.IntN(8)
	if len(rows) < 2 || kind == 0 && len(rows) < 20 {
		number := m.lastSession + 1
		after[fmt.Sprint("title ", number)], after[fmt.Sprint("preset ", number)] = word, after["default"]
		return wire.CreateSession.Call(wire.CreateArgs{Title: word}), after, false
	}
	s := rows[random.IntN(len(rows)-1)]
	switch kind {
	case 0, 1:
		delete(after, fmt.Sprint("title ", s.Number))
		delete(after, fmt.Sprint("preset ", s.Number))
		return wire.DeleteSession.Call(wire.SessionArgs{SessionID: s.ID}), after, true
	case 2:
		after[fmt.Sprint("title ", s.Number)] = word
		return wire.RenameSession.Call(wire.RenameArgs{SessionID: s.ID, Title: word}), after, false
	case 3:
		after["default"] = string(name)
		return wire.SetDefaultPreset.Call(wire.DefaultArgs{Preset: name}), after, true
	case 4:
		granted := after["grant"] != "true"
		after["grant"] = strconv.FormatBool(granted)
		return wire.Request{Grant: &wire.Grant{Plugin: "rogue", Permission: "desktop.control", Granted: granted}}, after, true
	}
	after[fmt.Sprint("preset ", s.Number)] = string(name)
	return wire.Request{Command: &wire.Command{SessionID: s.ID, Line: name.Command()}}, after, true
}

// commandsWith counts the processes whose command line holds a word.
func commandsWith(word string) int {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	return len(slices.DeleteFunc(paths, func(path string) bool {
		line, _ := os.ReadFile(path) // it may have exited
		return !strings.Contains(string(line), word)
	}))
}

// After each kill, the host must come back as it was last acknowledged, or with
// the one change that was in flight made whole.
func TestCrashes(t *testing.T) {
	h := startSeededHost(t, hosttest.Size{Sessions: 1}, "--plugins", "testdata/plugins")
	tab := h.connect()
	hosttest.Expect(t, tab.SetPreset(oldest, preset.FullAccess), "")
	m := crashModel{acknowledged: ledgerOf(tab), lastSession: 1, dangerous: 1}
	marker := fmt.Sprint("600.", os.Getpid())
	var changes, landed int

	for seed := range *crashes {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		tab.Do(wire.Request{View: &wire.View{Session: oldest, ListCount: 50, EntriesFrom: wire.Tail}})
		runCommand(t, tab, "sleep "+marker+" & while sleep 0.01; do echo "+marker+"; done")
		prompts := tab.Window.Total - 1

		victim := h.cmd.Process
		time.AfterFunc(time.Duration(random.IntN(int(150*time.Millisecond))), func() { _ = victim.Kill() })
		var inFlight ledger
		for {
			request, after, dangerous := m.change(random, tab.Sessions())
			tab.Post(wire.Request{Plugin: &wire.PluginCall{Plugin: "rogue", List: true}}) // more for the audit to write
			reply, err := tab.Try(request)
			if inFlight = after; err != nil {
				break
			}
			hosttest.Expect(t, reply, "")
			m.acknowledged, changes = after, changes+1
			m.lastSession = max(m.lastSession, tab.Sessions()[0].Number)
			if dangerous {
				m.dangerous++
			}
		}
		h.kill()
		eventually(t, "the agent's processes to end", func() bool { return commandsWith(marker) == 0 })
		if seed%2 == 0 {
			log, err := os.OpenFile(filepath.Join(h.data, "audit.jsonl"), os.O_WRONLY|os.O_APPEND, 0)
			h.must(err)
			_, err = log.WriteString(`{"time":"2027-01-02T03:04:05Z","caller":"us`)
			h.must(err)
			h.must(log.Close())
		}

		h.start()
		tab = h.connect()
		found := ledgerOf(tab)
		if !maps.Equal(found, m.acknowledged) {
			if landed++; !maps.Equal(found, inFlight) {
				t.Fatalf("seed %d: came back as\n%v\nacknowledged:\n%v\nin flight:\n%v", seed, found, m.acknowledged, inFlight)
			}
		}
		m.acknowledged, m.lastSession = found, max(m.lastSession, tab.Sessions()[0].Number)
		started := hosttest.Result[audit.Page](t, tab.Do(wire.Request{Audit: &audit.Query{Outcome: audit.Started}})).Total
		if started != m.dangerous && started != m.dangerous+1 {
			t.Fatalf("seed %d: %d STARTED lines for %d dangerous changes", seed, started, m.dangerous)
		}
		m.dangerous = started
		if tab.Do(wire.Request{View: &wire.View{Session: oldest}}); tab.Window.Total < prompts {
			t.Fatalf("seed %d: an acknowledged prompt was lost", seed)
		}
	}
	t.Logf("%d kills among %d acknowledged changes; %d changes in flight had landed", *crashes, changes, landed)
}
