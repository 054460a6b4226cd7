//go:build !js

package acpclient

import (
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
)

// timeouts holds how long an agent may take.
type timeouts struct {
	// answer is the silence after which any call but a prompt has hung.
	answer time.Duration
	// quiet is the silence in a turn that is worth a notice. A tool may take longer.
	quiet time.Duration
	// cancel is for ending a turn once asked to, and exit for exiting.
	cancel, exit time.Duration
	// idle is how long it is kept after its last turn.
	idle time.Duration
	// progress is how often it hears that a command outside is still to come.
	progress time.Duration
}

var defaultTimeouts = timeouts{
	answer: 30 * time.Second, quiet: 2 * time.Minute, cancel: 5 * time.Second, exit: 2 * time.Second, idle: 10 * time.Minute,
	progress: 15 * time.Second,
}

type provider struct {
	profile
	argv, env   []string
	confinement agent.Confinement
	timeouts    timeouts
	log         *slog.Logger
	offers      *offers
}

// Names lists the agents that have a profile, as --agent takes them.
func Names() (names []string) {
	for _, p := range profiles {
		names = append(names, p.name)
	}
	return names
}

// New returns the agent of a spec that has a program: one of [Names], or any that
// speaks ACP. A program with the file name of a known agent is taken to be that agent.
func New(spec agent.Spec, confinement agent.Confinement, log *slog.Logger) agent.Provider {
	argv := slices.Clone(spec.Args)
	base := filepath.Base(argv[0])
	p := &provider{
		profile: profile{name: base, title: base, login: base, identify: identifyUnknown, changes: changesByProtocol},
		env:     spec.Env, confinement: confinement, timeouts: defaultTimeouts, log: log, offers: &offers{byProject: map[string]offer{}},
	}
	for _, known := range profiles {
		if argv[0] == known.name {
			p.profile, argv[0] = known, known.program
		} else if strings.TrimSuffix(strings.TrimSuffix(base, ".cmd"), ".exe") == known.program {
			p.profile = known
		}
	}
	if p.acpFlag != "" && !slices.Contains(argv, p.acpFlag) {
		if argv = append(argv, p.acpFlag); len(argv) == 2 {
			argv = append(argv, p.args...)
		}
	}
	p.argv = argv
	return p
}

func (p *provider) Info() agent.Info { return agent.Info{Name: p.title} }

func (p *provider) Enforcement() agent.Enforcement {
	switch _, err := p.confinement(); {
	case err == nil:
		return agent.Sandboxed
	case p.known():
		return agent.OwnModes
	}
	return agent.Unenforced
}

func (p *provider) Caveat() locales.Text {
	cause := p.confinement.Caveat()
	if p.Enforcement() != agent.Unenforced {
		return cause
	}
	return locales.Join(p.text("unknown"), cause)
}

// Check refuses a workspace that overlaps a protected folder where there is no
// sandbox, since nothing else keeps an agent out of a part of its workspace.
func (p *provider) Check(in *workspace.Workspace) error {
	if dir := in.Overlap(); dir != "" && p.Enforcement() != agent.Sandboxed {
		return p.text("error.overlap", "Folder", dir).Err()
	}
	_, err := p.locate()
	return err
}

func (p *provider) Open(session agent.Session, in *workspace.Workspace) agent.Agent {
	return &client{
		provider: p, workspace: in, session: session,
		turns: agent.NewTurns(session), preparations: agent.NewTurns(session), busy: make(chan struct{}, 1),
	}
}

// text returns a message with the agent's name filled in.
func (p *provider) text(id string, pairs ...string) locales.Text {
	return messages.Text(id, append(pairs, "Agent", p.title)...)
}
