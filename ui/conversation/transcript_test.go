//go:build js

package conversation_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/uitest"
)

// logPage serves a Transcript sixty entries at a time.
type logPage struct {
	*uitest.Page
	all     []*transcript.Entry
	from    int
	answers []string
	log     uitest.Locator

	running, dialog bool
	waiting         []transcript.Waiting
	sent            int
	target          *conversation.Target
}

func mountLog(t *testing.T, entries ...transcript.Entry) *logPage {
	return new(logPage).mount(t, entries...)
}

func (p *logPage) mount(t *testing.T, entries ...transcript.Entry) *logPage {
	p.from = conversation.Latest
	p.add(entries...)
	p.Page = uitest.MountFunc(t, func() app.UI {
		from := p.from
		if from == conversation.Latest {
			from = max(len(p.all)-60, 0)
		}
		return app.Div().Class("host").Body(&conversation.Transcript{
			Running: p.running,
			Waiting: p.waiting,
			Sent:    p.sent,
			Target:  p.target,
			OnRemedy: func(r transcript.Remedy, e *transcript.Entry) {
				p.answers = append(p.answers, fmt.Sprint(r, " ", e.Seq))
			},
			Entries:  slices.Clone(p.all[from:min(from+60, len(p.all))]),
			Total:    len(p.all),
			OnWindow: func(from int) { p.from = from },
			OnAnswer: func(id int, approve bool) { p.answers = append(p.answers, fmt.Sprint(id, approve)) },
			OnAlways: func(id int) { p.answers = append(p.answers, fmt.Sprint(id, " always")) },

			OnRejectWithNote: func(id int, note string) { p.answers = append(p.answers, fmt.Sprint(id, " ", note)) },
		}, &primitives.Modal{Open: p.dialog, Title: "Dialog", OnClose: func() { p.dialog = false }})
	}, append(styles, ".il-transcript { height: 400px }")...)
	p.Eval(listen)
	p.log = p.Role("log")
	return p
}

func (p *logPage) add(entries ...transcript.Entry) {
	for _, entry := range entries {
		entry.Seq = len(p.all)
		p.all = append(p.all, &entry)
	}
}

func lines(from, to int) (entries []transcript.Entry) {
	for i := from; i < to; i++ {
		entries = append(entries, transcript.Entry{Kind: transcript.Prompt, Text: fmt.Sprint("line ", i)})
	}
	return entries
}

const atEnd = "el => el.scrollHeight - el.scrollTop - el.clientHeight < 2"

func TestAWaitingRequestIsAlwaysInReach(t *testing.T) {
	for _, later := range []int{20, 200} { // in the window, and beyond it
		p := mountLog(t, slices.Concat(lines(0, 30), []transcript.Entry{pendingRequest(7, "ls")}, lines(0, later))...)
		p.Update(func() { p.waiting, p.sent = []transcript.Waiting{{Seq: 30, RequestID: 7}}, 1 })
		p.log.WaitFor(atEnd)
		p.ExpectAccessible()
		p.Button("Show request #7").Click()
		p.CSS("[data-kind=request]").ExpectFocused().WaitFor("el => Math.abs(el.getBoundingClientRect().top - el.closest('[role=log]').getBoundingClientRect().top) < 2")
		p.Button("Show request*").ExpectAbsent()

		p.log.Wheel(600)
		p.Button("Show request #7").Click()
		p.Button("Reject").Click()
		if !slices.Equal(p.answers, []string{"7 false"}) {
			t.Errorf("answers = %q", p.answers)
		}
		p.Close()
	}
}

func TestTheTranscriptFollowsUnlessScrolledUp(t *testing.T) {
	p := mountLog(t, lines(0, 30)...)
	p.Update(func() { p.add(lines(30, 35)...) })
	p.log.WaitFor(atEnd)

	p.log.Wheel(-300)
	p.Button("Jump to latest").ExpectVisible()
	before := p.Text("line 28").Box()
	p.Update(func() { p.add(lines(35, 200)...) })
	if after := p.Text("line 28").Box(); after != before {
		t.Errorf("the reader's place moved from %v to %v", before, after)
	}
	p.Button("Jump to latest").Click()
	p.Text("line 199").ExpectVisible()
	p.log.WaitFor(atEnd)
}

func TestHistoryPagesInBothWaysAndKeepsThePlace(t *testing.T) {
	p := mountLog(t, lines(0, 200)...)
	p.log.Eval("el => { el.scrollTop = 0 }")
	p.Text("line 100").ExpectVisible()
	if y, box := p.Text("line 140").Box().Y, p.log.Box(); y < box.Y || y > box.Y+box.Height/2 {
		t.Errorf("line 140 was at the top, and is now at %v", y)
	}
	p.log.Eval("el => { el.scrollTop = el.scrollHeight }")
	p.Text("line 199").ExpectVisible()
	p.log.Eval("el => { el.scrollTop = el.scrollHeight }")
	p.Button("Jump to latest").ExpectAbsent()
}

func TestEveryKindOfEntryKeepsTextAsText(t *testing.T) {
	const markup = `"><img src=x onerror=alert(1)>`
	long := markup + strings.Repeat("w", 5000)
	changes := []transcript.Diff{{Path: markup, Hunks: "@@ -1 +1,2 @@\n-old\n+" + markup + "\n+new\n"}}
	var entries []transcript.Entry
	for _, kind := range []transcript.Kind{transcript.Prompt, transcript.Reply, transcript.Thought, transcript.Output, transcript.Tool, transcript.Request, transcript.Notice} {
		entries = append(entries, transcript.Entry{Kind: kind, Status: transcript.Failed, Sender: "plugin:tidy", Title: markup, Text: long, Note: locales.Plain(markup), Diffs: changes})
	}
	p := mountLog(t, entries...)
	p.CSS("img").ExpectAbsent()
	p.Text("Plugin tidy").ExpectVisible()
	p.Text("Request #0").Click()
	p.CSS(`[data-kind=request] [data-sign="+"]`).ExpectText("+" + markup + " +new")
	p.CSS("[data-kind=thought] details:not([open])").ExpectVisible()
	p.log.WaitFor("el => el.scrollWidth === el.clientWidth")
	p.ExpectAccessible()
}

func TestARequestShowsWhatWouldRunAndTakesAnAnswer(t *testing.T) {
	p := mountLog(t, transcript.Entry{Kind: transcript.Request, Status: transcript.Pending, RequestID: 7, Text: "ls\u202e; rm x"})
	p.Text("Request #7").ExpectVisible()
	p.Text("ls⟨U+202E⟩; rm x").ExpectVisible()
	p.Text("This contains hidden characters*").ExpectVisible()
	p.Button("Approve").DoubleClick()
	p.Button("Reject").Click()
	if !slices.Equal(p.answers, []string{"7 true", "7 false"}) {
		t.Errorf("answers = %q", p.answers)
	}
}

func TestAPaddedRequestIsShownFromItsStart(t *testing.T) {
	p := mountLog(t, lines(0, 10)...)
	p.Update(func() {
		p.add(transcript.Entry{Kind: transcript.Request, Status: transcript.Pending, RequestID: 1, Text: "rm -r ~" + strings.Repeat("\n", 200) + "ls"})
	})
	if head, log := p.Text("Request #1").Box(), p.log.Box(); head.Y < log.Y || head.Y > log.Y+log.Height {
		t.Errorf("the request starts at %v, outside %v", head, log)
	}
}

func TestOnlyARequestForAHostOffersAlways(t *testing.T) {
	p := mountLog(t,
		transcript.Entry{Kind: transcript.Request, Status: transcript.Pending, RequestID: 1, Text: "ls"},
		transcript.Entry{Kind: transcript.Request, Status: transcript.Pending, RequestID: 2, Variant: transcript.ForHost, Text: "registry.example:443"},
	)
	p.Button("Always in this project").ExpectCount(1).ExpectEnabled().DoubleClick()
	if !slices.Equal(p.answers, []string{"2 always"}) {
		t.Errorf("answers = %q", p.answers)
	}
	p.ExpectAccessible()
}

func TestTheTranscriptGoesOnBelowAStandingRequest(t *testing.T) {
	p := mountLog(t, lines(0, 10)...)
	p.Update(func() {
		p.add(transcript.Entry{Kind: transcript.Request, Status: transcript.Pending, RequestID: 1, Variant: transcript.Standing, Text: strings.Repeat("x\n", 200)})
	})
	if head, log := p.Text("Request #1").Box(), p.log.Box(); head.Y < log.Y || head.Y > log.Y+log.Height {
		t.Errorf("the request starts at %v, outside %v", head, log)
	}
	p.Update(func() { p.add(lines(10, 30)...) })
	p.log.WaitFor(atEnd)
}

func TestTheTranscriptDoesNotScrollThePage(t *testing.T) {
	p := mountLog(t, lines(0, 30)...)
	p.CSS(".host").Eval(`el => { el.style.paddingBlock = "2000px" }`)
	expectPageAt := func(want float64) {
		t.Helper()
		if got := p.Eval("scrollY").Float(); got != want {
			t.Errorf("the page moved from %v to %v", want, got)
		}
	}
	p.Update(func() { p.add(pendingRequest(1, strings.Repeat("x\n", 200))) })
	p.Text("Request #1").ExpectVisible()
	expectPageAt(0)

	// A button can have the focus while the log is out of view.
	p.log.Eval("el => { el.scrollTop -= 300 }")
	p.Button("Jump to latest").Focus()
	p.Eval("scrollTo(0, 0)")
	p.Press("Enter")
	p.log.ExpectFocused()
	expectPageAt(0)
}
