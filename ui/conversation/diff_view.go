package conversation

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
)

func diffs(changes []transcript.Diff) app.UI {
	return dom.When(len(changes) > 0, func() app.UI {
		files := make([]app.UI, len(changes))
		for i, change := range changes {
			files[i] = app.Div().Class("il-diff").Attr("translate", "no").Body(
				app.Div().Class("il-diff-path").Text(change.Path),
				app.Div().Class("il-diff-lines").Body(diffRuns(change.Hunks)...),
			)
		}
		return app.Div().Class("il-stack").Body(files...)
	})
}

// diffRuns draws each run of added, removed or unchanged lines as one element.
// The lines keep their signs, so the change does not rest on colour.
func diffRuns(hunks string) []app.UI {
	var runs []app.UI
	start, end := 0, 0
	flush := func() {
		if end > start {
			runs = append(runs, app.Div().Class("il-diff-run").DataSet("sign", hunks[start:start+1]).Text(hunks[start:end]))
		}
		start = end
	}
	for line := range strings.Lines(hunks) {
		if line[0] != hunks[start] {
			flush()
		}
		end += len(line)
	}
	flush()
	return runs
}
