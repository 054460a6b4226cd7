//go:build !js

package catalog

import (
	"strings"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/control/audit"
	"github.com/interlock/interlock/internal/host"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/locales"
)

func subject(s host.Detail) audit.Subject {
	if s.Number == 0 { // it was not found
		return audit.Subject{}
	}
	return audit.Subject{Session: s.Number, Project: host.ProjectID(s.Workspace)}
}

func questionSubject(q host.Question) audit.Subject {
	about := subject(q.Session)
	about.Request, about.Host = q.Number, q.Host
	return about
}

// inSession is the review of a call that has nothing to weigh. Run says if the
// session is missing.
func inSession(h *host.Host, id string) (control.Review, error) {
	s, _ := h.Session(id)
	return control.Review{Subject: subject(s)}, nil
}

func aboutSession(h *host.Host) func(control.Caller, wire.SessionArgs) (control.Review, error) {
	return func(_ control.Caller, args wire.SessionArgs) (control.Review, error) {
		return inSession(h, args.SessionID)
	}
}

func inWorkspace(h *host.Host, sessionID string) (control.Review, error) {
	if sessionID == "" {
		return control.Review{Subject: audit.Subject{Project: host.ProjectID(h.Defaults().Workspace)}}, nil
	}
	return inSession(h, sessionID)
}

// Explain adds words for a page's operations, and the names of its projects.
func Explain(h *host.Host, page *audit.Page) {
	names := h.ProjectNames()
	page.Operations, page.Projects = map[string]locales.Text{}, map[string]string{}
	for _, entry := range page.Entries {
		if text := describe(entry.Operation); text != nil {
			page.Operations[entry.Operation] = text
		}
		if name, listed := names[entry.Project]; listed {
			page.Projects[entry.Project] = name
		}
	}
}

// describe is nil for an operation that this release does not know.
func describe(operation string) locales.Text {
	switch parts := strings.Split(operation, "/"); {
	case len(parts) == 3 && parts[0] == "grant":
		return messages.Text("audit.grant", "Plugin", parts[1], "Permission", parts[2])
	case len(parts) == 3 && parts[0] == "revoke":
		return messages.Text("audit.revoke", "Plugin", parts[1], "Permission", parts[2])
	}
	id := "op." + strings.ReplaceAll(operation, "/", ".")
	if _, known := messages.In(locales.Locale{}).Lookup(id); !known {
		return nil
	}
	return messages.Text(id)
}
