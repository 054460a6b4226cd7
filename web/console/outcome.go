package console

import (
	"crypto/rand"
	"slices"
	"strconv"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/internal/wire"
)

// change is a request of the user's that the host may have carried out. If the
// connection drops before its reply, the next connection asks how it ended.
type change struct {
	Once  string    `json:"once"`
	Since wire.Mark `json:"since"`
	// Message is set for a prompt, whose text must outlast the page.
	Message *message `json:"message,omitempty"`

	reply chan wire.Reply
}

// do makes a change, and blocks until its outcome is known, or known to be unknown. It
// decodes the result into result, unless that is nil.
func (s *socket) do(request wire.Request, result any) error {
	return s.carryOut(&change{}, request, result)
}

// invoke is do for an operation whose result is wanted.
func invoke[A, R any](s *socket, operation wire.Operation[A, R], args A) (result R, err error) {
	err = s.do(operation.Call(args), &result)
	return result, err
}

func (s *socket) carryOut(c *change, request wire.Request, result any) error {
	switch {
	case s.mark == nil:
		return errUnreachable
	case request.Invoke != nil && len(request.Invoke.Args) > ask.MaxRequestBytes:
		// Far past the limit the host would hang up, with no chance to say why.
		return messages.Text("host.tooLong", "MiB", strconv.Itoa(ask.MaxRequestBytes>>20)).Err()
	}
	c.Once, c.Since = rand.Text(), *s.mark
	return decode(s.await(c, request), result)
}

func (s *socket) await(c *change, request wire.Request) wire.Reply {
	c.reply, s.changes = make(chan wire.Reply, 1), append(s.changes, c)
	s.follow(c, request)
	return <-c.reply
}

func (c *change) query() wire.Request { return wire.Request{Outcome: &c.Since} }

func (s *socket) follow(c *change, request wire.Request) {
	request.Once = c.Once
	s.request(request, func(reply wire.Reply) {
		if reply.Error != errLost && reply.Error != errUnreachable {
			s.changes = slices.DeleteFunc(s.changes, func(other *change) bool { return other == c })
			c.reply <- reply
		}
	})
}

// signedIn asks after each change that the last connection left open.
func (s *socket) signedIn(mark wire.Mark) {
	s.mark, s.retry = &mark, 0
	for _, c := range s.changes {
		s.follow(c, c.query())
	}
}

// giveUp is for a host that will not say.
func (s *socket) giveUp() {
	for _, c := range s.changes {
		c.reply <- wire.Reply{Error: &wire.Error{Code: wire.Unknown, Message: messages.Text("host.unknown")}}
	}
	s.changes = nil
}
