//go:build !js

package main

import "github.com/interlock/interlock/internal/testkit/hosttest"

// search pastes all but the last key, since typing would hide the first search behind the keys.
func search(r *run) (turns []func()) {
	for name, padding := range inOrder("1 MB", 0, "50 MB", 2000) {
		first := r.table.add(row{name: "a search of 50,000 entries (" + name + "), 270 ms after it first opens", unit: "ms", limit: 100})
		later := r.table.add(row{name: "a search of 50,000 entries (" + name + "), again", unit: "ms", limit: 100})
		data := r.data(hosttest.Size{Sessions: 100, Entries: 50_000, Padding: padding})
		turns = append(turns, func() {
			h := r.console(data)
			defer h.stop()
			t := r.open(h.link, usableChip)
			defer t.Close()
			t.Press("Control+k")
			find := func(words, last string) float64 {
				t.Insert(words)
				return t.respond(sight{Selector: ".il-match", Text: words + last}, t.key(last))
			}
			first.ours.add(find("1234", "5"))
			t.Press("Control+a")
			later.ours.add(find("432", "1"))
		})
	}
	return turns
}
