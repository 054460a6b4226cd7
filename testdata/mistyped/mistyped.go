// Package mistyped reaches its catalogs in each way that the message check
// follows, once rightly and once wrongly.
package mistyped

import (
	"cmp"
	"os"

	"github.com/interlock/interlock/locales"
)

var messages = locales.Catalog{"en": {
	"plain":      "Plain",
	"named":      "{{.Agent}} says {{.Cause}}",
	"fault.disk": "Disk",
	"risk.read":  "Read",
	"files":      "{{.Count}} files",
	"files#one":  "Only {{.Path}}",
	"spare":      "Spare", // want: nothing uses "spare"
}}

var others = locales.Catalog{"en": {"other": "Other"}}

func direct(t locales.Messages) {
	t.Get("plain")
	t.Get("plian")           // want: no message is "plian"
	t.Get("other")           // want: no message is "other"
	_ = others["en"]["othr"] // want: no message is "othr"
	_ = others["en"]["other"]
}

type agent struct{ state string }

func (*agent) text(id string, pairs ...string) locales.Text {
	return messages.Text(id, append(pairs, "Agent", "Ada")...)
}

func (a *agent) fail(_ int, id string, pairs ...string) { a.text(id, pairs...) }

func fault(id string) locales.Text { return messages.Text("fault." + id) }

func helpers(a *agent) {
	direct(messages.In(locales.Locale{}))
	a.fail(1, "named", "Cause", "")
	a.fail(1, "nmaed", "Cause", "") // want: no message is "nmaed"
	a.fail(1, "named", "Cuase", "") // want: "named" needs Cause, and is given [Cuase Agent]
	fault("disk")
	fault("dsik") // want: no message is "fault.dsik"

	say := func(id string) { a.text(id) }
	say("closure") // want: no message is "closure"
}

func choose() (int, string) {
	return 0, "result" // want: no message is "result"
}

func held(a *agent) {
	id := "plain"
	if a.state == "" {
		id = "variable"   // want: no message is "variable"
		a.state = "field" // want: no message is "field"
	}
	a.text(cmp.Or(a.state, id))
	_, chosen := choose()
	a.text(chosen)

	for _, row := range []struct{ id, note string }{
		{"plain", "not an id"},
		{"table", ""}, // want: no message is "table"
	} {
		a.text(row.id)
	}
	for key := range map[string]string{"key": "not an id"} { // want: no message is "key"
		a.text(key)
	}
}

func built() {
	messages.Text("risk." + os.Args[1])
	messages.Text("rsik." + os.Args[1]) // want: no message is "rsik.*"
	messages.Text(os.Args[1])           // want: cannot tell which message this is: spell out part of its id
}

func counted() {
	t := messages.In(locales.Locale{})
	t.Plural("files", 2, "Path", "")
	t.PluralDecimal("flies", "1.5")          // want: no message is "flies"
	messages.PluralText("files", 2)          // want: "files" needs Path, and is given [Count PluralCount]
	t.Get("files", "Count", "2", "Path", "") // want: "files" has plural forms, and is given no count
}
