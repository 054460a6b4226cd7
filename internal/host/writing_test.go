//go:build !js

package host_test

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/internal/wire"
	"github.com/interlock/interlock/transcript"
)

func (r *rig) Prompts(session int, each func(transcript.Entry) bool) error {
	return r.db.Prompts(session, each)
}

func (r *rig) expectUnsent(want string, unsent []wire.Unsent, err error) {
	r.t.Helper()
	r.must(err)
	var got []string
	for _, m := range unsent {
		got = append(got, m.Text+strings.Repeat("+", len(m.Images)))
	}
	if strings.Join(got, " ") != want {
		r.t.Errorf("given back %q, want %q", got, want)
	}
}

func (r *rig) AddImage(session int, data []byte) (string, error) { return r.db.AddImage(session, data) }
func (r *rig) Image(session int, id string) ([]byte, error)      { return r.db.Image(session, id) }
func (r *rig) KeepImage(session int, id string) error            { return r.db.KeepImage(session, id) }
func (r *rig) DiscardImage(session int, id string) error         { return r.db.DiscardImage(session, id) }

func png(size int) []byte { return append([]byte("\x89PNG\r\n\x1a\n"), make([]byte, size-8)...) }

func (r *rig) addImage(size int) string {
	r.t.Helper()
	image, err := r.Host.AddImage(r.t.Context(), r.id, png(size))
	r.must(err)
	return image.ID
}

func (r *rig) sendImages(text string, images ...string) error {
	defer synctest.Wait()
	return r.Prompt(r.t.Context(), control.Call{Caller: control.User}, r.id, text, images...)
}

func TestAQueuedPromptIsTakenBackOnceAndNeverAfterItHasBegun(t *testing.T) {
	run(t, func(r *rig) {
		for _, text := range []string{"a", "b", "c"} {
			r.prompt(control.User, text)
		}
		r.prompt(plugin, "d")
		unsent, err := r.TakeBack(t.Context(), r.id, 1)
		r.expectUnsent("b", unsent, err)
		unsent, err = r.TakeBack(t.Context(), r.id, 3)
		r.expectUnsent("", unsent, err)
		r.endTurn(nil)
		for seq := range 5 {
			_, err = r.TakeBack(t.Context(), r.id, seq)
			r.expect(err, control.Conflict)
		}
		r.endTurn(nil)
		r.expectRan("a c")
		r.crash()
		r.expectTranscript("a c")
	})
}

func TestStopGivesBackOnlyTheUsersQueueAndOnlyOnce(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		r.must(r.sendImages("b", r.addImage(10)))
		r.prompt(plugin, "c")
		r.prompt(control.User, "d")
		for _, want := range []string{"b+ d", ""} {
			unsent, err := r.StopAndTakeBack(t.Context(), r.id)
			r.expectUnsent(want, unsent, err)
		}
		synctest.Wait()
		r.expectRan("a")
	})
}

func TestAPromptThatTheDiskRefusesIsNotAlsoGivenBackByStop(t *testing.T) {
	run(t, func(r *rig) {
		r.prompt(control.User, "a")
		finish := r.duringSync(func() error { return r.send(control.User, r.id, "b") })
		given := make(chan []wire.Unsent, 1)
		go func() {
			unsent, _ := r.StopAndTakeBack(t.Context(), r.id)
			given <- unsent
		}()
		// The stopped turn waits on the disk's lock, which synctest.Wait cannot see.
		for status, _ := r.Status(r.id); status.Queued > 0; status, _ = r.Status(r.id) {
			runtime.Gosched()
		}
		r.diskFull.Store(true)
		r.expect(finish(), control.StorageFailed)
		r.expectUnsent("", <-given, nil)
	})
}

func TestHistoryIsTheUsersOwnAndOutlastsTheHost(t *testing.T) {
	run(t, func(r *rig) {
		for _, text := range []string{"a", "b", "a"} {
			r.prompt(control.User, text)
			r.session.Append(transcript.Entry{Kind: transcript.Reply, Sender: "user", Text: `"kind":"prompt"`})
			r.endTurn(nil)
		}
		r.prompt(plugin, "rm -r")
		r.crash()
		if texts, err := r.History(t.Context(), r.id); err != nil || !slices.Equal(texts, []string{"a", "b"}) {
			t.Errorf("history = %q, %v", texts, err)
		}
	})
}

func TestImagesAreCheckedByContentAndSize(t *testing.T) {
	run(t, func(r *rig) {
		for _, data := range []string{"", `<svg xmlns="http://www.w3.org/2000/svg"/>`, "RIFF1234WAVE"} {
			_, err := r.Host.AddImage(t.Context(), r.id, []byte(data))
			r.expect(err, control.InvalidParams)
		}
		_, err := r.Host.AddImage(t.Context(), r.id, png(transcript.MaxImageBytes+1))
		r.expect(err, control.LimitExceeded)
		large, small := r.addImage(transcript.MaxImageBytes), r.addImage(10)
		r.expect(r.sendImages("", large, large, large, large, small), control.LimitExceeded)
		r.expect(r.sendImages("", slices.Repeat([]string{small}, transcript.MaxImages+1)...), control.LimitExceeded)

		other, err := r.create(control.User)
		r.must(err)
		for _, id := range []string{small, "../1/" + small, ""} {
			_, err = r.Host.Image(t.Context(), other.ID, id)
			r.expect(err, control.NotFound)
		}
		r.expectTranscript("")
	})
}

func TestASentImageLastsAsLongAsItsSession(t *testing.T) {
	run(t, func(r *rig) {
		sent, removed := r.addImage(20), r.addImage(30)
		r.addImage(40)
		r.must(r.sendImages("", sent))
		r.must(r.Host.DiscardImage(r.id, sent))
		r.must(r.Host.DiscardImage(r.id, removed))
		r.crash()
		if image, err := r.Host.Image(t.Context(), r.id, r.entry(0).Images[0].ID); err != nil || !bytes.Equal(image.Data, png(20)) {
			t.Errorf("image = %+v, %v", image, err)
		}
		r.expect(r.sendImages("", removed), control.NotFound)
		r.must(r.DeleteSession(t.Context(), r.id))
		if left, err := os.ReadDir(filepath.Join(r.dir, "data", "images")); err != nil || len(left) > 0 {
			t.Errorf("left: %v, %v", left, err)
		}
	})
}

func TestOnlyTheUsersMentionsInsideTheProjectAreAttached(t *testing.T) {
	run(t, func(r *rig) {
		for _, name := range []string{"work/a.go", "work/my notes.md", "work/说明.md", "work/example.com", "secret"} {
			r.must(os.WriteFile(filepath.Join(r.dir, name), nil, 0o600))
		}
		r.must(os.Symlink("../secret", filepath.Join(r.workspace, "link")))
		r.folder("work/src")
		text := `See @a.go, (@"my notes.md") and 看看@说明.md吧 @src/ @a.go @gone @link @../secret me@example.com @` + r.dir + "/secret"
		for sender, want := range map[control.Caller]string{control.User: "/a.go /my notes.md /说明.md /src", plugin: "", control.MCP: ""} {
			attached, err := r.Attachments(r.id, sender, text)
			r.must(err)
			var got []string
			for _, a := range attached {
				got = append(got, strings.TrimPrefix(a.Path, r.workspace))
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%s attached %q, want %q", sender, got, want)
			}
		}
	})
}
