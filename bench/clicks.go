//go:build !js

package main

import "github.com/interlock/interlock/internal/testkit/hosttest"

// frame is one at 60 Hz.
const frame = 16.7

// clicks goes round the console twice, since a browser compiles each wasm function as it
// is first called. A row is the first round's time, beside the second's.
func clicks(r *run) []func() {
	const dialog = "dialog[open] "
	escape := func(t *tab) {
		t.Press("Escape")
		t.CSS("dialog[open], [role=menuitemradio], [role=option]").ExpectAbsent()
	}
	button := func(selector string) func(*tab) func() {
		return func(t *tab) func() { return t.click(t.CSS(selector)) }
	}
	key := func(draftText, text string) func(*tab) func() {
		return func(t *tab) func() {
			t.CSS(draft).Fill(draftText)
			return t.key(text)
		}
	}
	steps := []struct {
		name  string
		input func(*tab) func()
		shows sight
		after func(*tab)
	}{
		{"a key in the message box", key("", "a"), sight{Selector: draft, Value: "a"}, nil},
		{"`/` to its menu", key("", "/"), sight{Selector: "[role=option]"}, nil},
		{"Enter to the `/permission` popup", key("/permission", "\r"), sight{Selector: "[role=option]", Text: "Read Only"}, escape},
		{"Enter to the message being shown", key("echo sent", "\r"), sight{Selector: ".il-sending"}, func(t *tab) {
			t.CSS(".il-stop, .il-sending").ExpectAbsent()
		}},
		{"the chip's menu", button(chip), sight{Selector: "[role=menu] [role=menuitemradio]"}, escape},
		{"Rename", button(`[aria-label="Rename session"]`), sight{Selector: dialog + "input"}, escape},
		{"Search", button(`.brand [aria-label^=Search]`), sight{Selector: dialog + "input"}, escape},
		{"Settings", button(".sidebar > .sidebar-button"), sight{Selector: dialog + "[role=tab]"}, nil},
		{"its Audit tab, to the rows", func(t *tab) func() { return t.click(t.CSS("[role=tab]").Nth(2)) }, sight{Selector: "tbody td"}, escape},
		{"another session, to its heading", button(`[data-session="` + hosttest.SessionID(9) + `"]`), sight{Selector: "h1", Text: "Session 9"}, nil},
		{"another session, to its entries", button(`[data-session="` + hosttest.SessionID(10) + `"]`), sight{Selector: `[data-seq="9"]`}, nil},
	}
	rows := make([]*row, len(steps))
	for i, step := range steps {
		rows[i] = r.table.add(row{name: step.name + ", first time", unit: "ms", against: "again", limit: frame})
	}
	return []func(){func() {
		h := r.console(r.data(hosttest.Size{Sessions: 10, Entries: 10, Audit: 100}))
		defer h.stop()
		t := r.open(h.link, sight{Selector: `[data-seq="9"]`})
		defer t.Close()
		for round := range 2 {
			for i, step := range steps {
				[]*series{&rows[i].ours, &rows[i].peer}[round].add(t.respond(step.shows, step.input(t)))
				if step.after != nil {
					step.after(t)
				}
			}
		}
	}}
}
