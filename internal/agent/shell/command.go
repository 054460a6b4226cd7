//go:build !js

package shell

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/interlock/interlock/internal/agent"
	"github.com/interlock/interlock/internal/agent/clip"
	"github.com/interlock/interlock/internal/sandbox"
	"github.com/interlock/interlock/internal/workspace"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/transcript"
)

// maxLine keeps a command line well inside what one argument of exec may hold.
const maxLine = 64_000

// shell runs one session's commands.
type shell struct {
	*provider
	workspace *workspace.Workspace
	session   agent.Session
	turns     *agent.Turns
	// confiner is set once it may hold a spare for this session.
	confiner *sandbox.Sandbox
}

func (s *shell) PresetChanged() { s.turns.PresetChanged() }

func (s *shell) Close() {
	if s.turns.Close(); s.confiner != nil {
		s.confiner.Release(s.session.ID())
	}
}

func (s *shell) Prompt(ctx context.Context, text string, _ ...agent.Attachment) error {
	// Pasted text can start with a zero-width character, and an input method types "！".
	line := strings.TrimLeftFunc(strings.ReplaceAll(text, "\r\n", "\n"), func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	first, size := utf8.DecodeRuneInString(line)
	asks := strings.ContainsRune("!！﹗", first)
	if asks {
		line = line[size:]
	}
	line = strings.TrimLeftFunc(line, unicode.IsSpace)
	// After a backslash, a space is part of the command.
	if trimmed := strings.TrimSpace(line); !strings.HasSuffix(trimmed, `\`) {
		line = trimmed
	}
	switch {
	case line == "":
		return messages.Text("error.empty").Err()
	case len(line) > maxLine:
		return messages.Text("error.long", "Limit", clip.Size(maxLine)).Err()
	case strings.ContainsRune(line, 0):
		return messages.Text("error.nul").Err()
	}
	return s.turns.Run(ctx, func(ctx context.Context, under preset.Name) error {
		confiner, unavailable := s.confinement()
		switch asks = under != preset.FullAccess && (asks || unavailable != nil); {
		case !asks && under != preset.ReadOnly && !s.session.Checkpoint(ctx):
			return nil
		case under == preset.FullAccess:
		case asks:
			why := "request.once"
			if unavailable != nil {
				why = "request.noSandbox"
			}
			ended, approved := s.session.AskOutside(ctx, transcript.Entry{Kind: transcript.Request, Text: line, Note: messages.Text(why)})
			if !approved {
				return nil
			}
			defer ended()
		default:
			return s.confined(ctx, confiner, line, under)
		}
		out := newOutput(s.session)
		status, err := agent.RunOutside(ctx, s.workspace, line, out)
		return finish(ctx, out, status, err, nil)
	})
}

func (s *shell) confined(ctx context.Context, confiner *sandbox.Sandbox, line string, under preset.Name) error {
	out := newOutput(s.session)
	box, err := confiner.Start(ctx, sandbox.Spec{
		Workspace: s.workspace, Writable: under == preset.WorkspaceWrite, Owner: s.session.ID(), Home: "shell",
		Args: []string{sandbox.Shell(s.workspace.Set()), "-c", "--", line}, Stdout: out, Stderr: out, Network: s.session,
	})
	if err != nil {
		return finish(ctx, out, 0, err, nil)
	}
	status, err := box.Wait()
	held, guardErr := box.Sleep()
	s.confiner = confiner
	confiner.Anticipate(box)
	defer agent.OfferHeld(s.session, held)
	return finish(ctx, out, status, errors.Join(err, guardErr), hint(box, under, status, out.text.String()))
}

// finish says how a command ended.
func finish(ctx context.Context, out *output, status int, err error, hint locales.Text) error {
	cause := context.Cause(ctx)
	if errors.Is(err, context.Canceled) || errors.Is(err, agent.ErrLowered) {
		err = nil
	}
	switch {
	case err != nil:
		out.end(transcript.Failed)
		if _, translated := errors.AsType[interface {
			error
			Text() locales.Text
		}](err); translated {
			return err
		}
		return messages.Text("error.run", "Cause", err.Error()).Err()
	case errors.Is(cause, agent.ErrLowered):
		out.end(transcript.Stopped, messages.Text("end.lowered"))
	case cause != nil:
		out.end(transcript.Stopped)
	case status == 0:
		out.end(transcript.Done, hint)
	default:
		out.end(transcript.Failed, messages.Text("end.status", "Status", strconv.Itoa(status)), hint)
	}
	return nil
}

// The shell offers nothing, and keeps nothing.
func (*shell) Prepare(context.Context) error { return nil }
func (*shell) Forget(context.Context) error  { return nil }
