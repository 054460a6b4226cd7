//go:build !js

// Bench measures the release console and the gallery beside an empty go-app page
// and a React peer, interleaved in one browser, and prints a Markdown table. Run it
// with make bench, which builds what it needs:
//
//	make bench ARGS="-rows 'cold|gate' -rounds 21"
//
// docs/performance.md has the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
)

// A group is the rows that come from one kind of round.
type group struct {
	name string
	// prepare starts what the group needs, and returns a turn for each contender.
	prepare func(*run) []func()
}

var groups = []group{
	{"bytes", transfer},
	{"cold", coldStart},
	{"warm", warmStart},
	{"gate", gate},
	{"popup", popup},
	{"tabs", tabs},
	{"clicks", clicks},
	{"scale", scale},
	{"host", idleHost},
	{"calls", calls},
	{"audit", auditView},
	{"stream", stream},
	{"reply", reply},
	{"search", search},
	{"command", commands},
	{"agent", agents},
	{"tools", tools},
	{"specs", specs},
}

func main() {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	rows := flag.String("rows", ".", "measure the groups that match this `regexp`: "+strings.Join(names, ", "))
	rounds := flag.Int("rounds", 9, "how many times to measure each row")
	update := flag.Bool("update", false, "replace the table in "+docPath+" with this run's")
	flag.Parse()
	log.SetFlags(0)
	selected, err := regexp.Compile(*rows)
	if err != nil || !slices.ContainsFunc(names, selected.MatchString) || *rounds < 1 {
		log.Fatalf("bench: -rows must match one of %s, and -rounds be 1 or more", strings.Join(names, ", "))
	}
	if *update && *rows != "." {
		log.Fatal("bench: -update replaces the whole table, so it does not go with -rows")
	}

	r := newRun()
	defer r.close()
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt)
	go func() { r.Fatal(<-interrupted) }()
	for _, g := range groups {
		if selected.MatchString(g.name) {
			log.Println("measuring", g.name)
			done := len(r.table.rows)
			r.measure(g, *rounds)
			// A failure in a later group must not lose this one.
			log.Print(&table{rows: r.table.rows[done:]})
		}
	}
	results := fmt.Sprintf("%s Medians of %d rounds, with the middle half in brackets.\n\n%s", r.machine(), *rounds, &r.table)
	fmt.Print(results)
	if *update {
		r.check(replaceTable(results))
	}
}

const docPath = "docs/performance.md"

func replaceTable(results string) error {
	const begin, end = "<!-- make bench -->\n", "<!-- end -->\n"
	doc, err := os.ReadFile(docPath)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(doc), begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return fmt.Errorf("%s has no table between %q and %q", docPath, begin, end)
	}
	return os.WriteFile(docPath, []byte(before+begin+results+end+after), 0o644)
}
