//go:build !js

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/interlock/interlock/internal/host/store"
	"github.com/interlock/interlock/internal/testkit/hosttest"
)

// The chip's menu, from the top.
const (
	readOnly = iota
	workspaceWrite
	fullAccess
)

func gate(r *run) []func() {
	first := r.table.add(row{name: "click on Full access to dialog, first time", unit: "ms", against: "Radix", ratio: 0.5})
	later := r.table.add(row{name: "click on Full access to dialog, again", unit: "ms", against: "Radix", ratio: 0.75})
	floor := r.table.add(row{name: "click on Full access to dialog, first time", unit: "ms", against: "a bare `<dialog>`"})
	bare := r.bare()
	const dialog = `[role=alertdialog]:is([open], [data-state=open])`
	turn := func(url string, first []*series, later *series) func() {
		return func() {
			t := r.open(url, usableChip)
			defer t.Close()
			for _, samples := range [][]*series{first, {later}, {later}} {
				took := t.respond(sight{Selector: dialog}, t.pick(fullAccess))
				for _, s := range samples {
					s.add(took)
				}
				t.Press("Escape")
				t.CSS(dialog).ExpectAbsent()
			}
		}
	}
	return []func(){
		turn(r.console(r.data(small)).link, []*series{&first.ours, &floor.ours}, &later.ours),
		turn(r.react(), []*series{&first.peer}, &later.peer),
		func() {
			t := r.open(bare, emptyReady)
			defer t.Close()
			floor.peer.add(t.respond(sight{Selector: dialog}, t.click(t.CSS("#ready"))))
		},
	}
}

func popup(r *run) (turns []func()) {
	const option = `[role=option]`
	turn := func(origin string, options int, s *series) func() {
		return func() {
			t := r.open(fmt.Sprintf("%s?options=%d", origin, options), sight{Selector: option})
			defer t.Close()
			t.CSS(`[role=combobox]`).ExpectFocused()
			t.Eval(`new Promise(idle => requestIdleCallback(() => idle()))`)
			s.add(t.respond(sight{Selector: option, Text: "7"}, t.key("7")))
		}
	}
	gallery, react, bare := r.gallery()+"/popup-select", r.react(), r.bare()
	floor := r.table.add(row{name: "first key in a popup of 100", unit: "ms", against: "a bare `<input>`"})
	turns = append(turns, turn(gallery, 100, &floor.ours), func() {
		t := r.open(bare, emptyReady)
		defer t.Close()
		t.CSS("body > input").Focus()
		floor.peer.add(t.respond(sight{Selector: "input", Value: "7"}, t.key("7")))
	})
	for _, size := range []struct {
		name    string
		options int
		ratio   float64
	}{{"100", 100, 0.5}, {"2,000", 2000, 0.25}, {"10,000", 10_000, 0.05}} {
		key := r.table.add(row{name: "first key in a popup of " + size.name, unit: "ms", against: "cmdk", ratio: size.ratio})
		turns = append(turns, turn(gallery, size.options, &key.ours), turn(react, size.options, &key.peer))
	}
	huge := r.table.add(row{name: "first key in a popup of 100,000", unit: "ms", limit: 33.3})
	return append(turns, turn(gallery, 100_000, &huge.ours))
}

func tabs(r *run) []func() {
	change := r.table.add(row{name: "a preset change, to the last of 3 tabs", unit: "ms", against: "the disk's sync", excess: 20})
	h := r.console(r.data(small))
	open := []*tab{r.open(h.link, usableChip), r.open(h.link, usableChip), r.open(h.link, usableChip)}
	db, state, err := store.Open(filepath.Join(r.TempDir(), "data"), store.Adoption{})
	r.check(err)
	r.Cleanup(func() { r.check(db.Close()) })

	turn := func(item int, label string) {
		pick := open[0].pick(item)
		for _, t := range open {
			t.watch(sight{Selector: chip, Text: label})
		}
		rest()
		pick()
		rest() // asking sooner would compete with the tabs
		var times []float64
		for _, t := range open {
			times = append(times, t.seen())
		}
		change.ours.add(slices.Max(times) - open[0].Eval("probe.input").Float())

		start := time.Now()
		r.check(db.Commit(store.Change{Settings: &state.Settings}))
		change.peer.add(since(start))
	}
	return []func(){func() {
		turn(readOnly, "Read Only")
		turn(workspaceWrite, "Workspace Write")
	}}
}

var large = hosttest.Size{Sessions: 5000, Entries: 50_000}

func scale(r *run) []func() {
	add := func(name string) *row {
		return r.table.add(row{name: name + ", with 5,000 sessions and 50,000 entries", unit: "ms", against: "10 of each", ratio: 1.5})
	}
	opening, switching, typing := add("opening"), add("switching"), add("typing")
	turn := func(size hosttest.Size, opening, switching, typing *series) func() {
		h := r.console(r.data(size))
		lastEntry := sight{Selector: fmt.Sprintf(`[data-seq="%d"]`, size.Entries-1)}
		return func() {
			t := r.open(h.link, lastEntry)
			defer t.Close()
			opening.add(t.ready)
			links := t.CSS("nav a")
			links.Nth(1).Click()
			t.CSS(lastEntry.Selector).ExpectAbsent()
			switching.add(t.respond(lastEntry, t.click(links.Nth(0))))
			t.CSS(draft).Fill("")
			for _, text := range []string{"a", "aa", "aaa"} {
				typing.add(t.respond(sight{Selector: draft, Value: text}, t.key("a")))
			}
		}
	}
	return []func(){turn(large, &opening.ours, &switching.ours, &typing.ours), turn(small, &opening.peer, &switching.peer, &typing.peer)}
}
