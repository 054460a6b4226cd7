//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/interlock/interlock/internal/testkit/agenttest"
)

// folder makes one beside the workspace.
func (h *host) folder(name string) string {
	h.t.Helper()
	dir := filepath.Join(filepath.Dir(h.workspace), name)
	h.must(os.Mkdir(dir, 0o700))
	return dir
}

func (c *console) addProject(path string) {
	c.host.t.Helper()
	c.Button("Add project").Click()
	c.Role("textbox", "Folder").ExpectFocused().Fill(path)
	c.Press("Enter")
}

func TestTwoProjectsWithDifferentAgentsWorkSideBySide(t *testing.T) {
	parallel(t)
	h := newHost(t)
	script := agenttest.NewScripted(t, "qwen")
	h.env = []string{"PATH=" + filepath.Dir(script.Path) + ":" + os.Getenv("PATH"), script.Variable}
	h.start()
	c, blog := h.open(), h.folder("my blog")
	c.begin("until test -e go; do sleep 0.02; done; pwd")

	for path, cause := range map[string]string{"~": "*home folder*", filepath.Dir(blog): "*home folder*", blog + "s": "*no such folder*", "blog": "*full path*"} {
		c.addProject(path)
		c.Role("alert").ExpectText(cause)
		c.Press("Escape")
	}
	c.addProject(blog + "/")
	c.Text("in my blog").ExpectVisible()
	c.createSession()
	c.Button("Agent: Shell").Click()
	c.menuItem("Qwen Code").Click()
	c.Button("Agent: Qwen Code").ExpectEnabled()
	c.ExpectAccessible()
	c.begin("say Drafting.", "await go", "say Done.")
	c.entries("reply").ExpectText("Drafting.")
	c.Button("Agent: *").ExpectAbsent()
	c.Role("link", "*Working*").ExpectCount(2)

	agenttest.WriteFiles(t, blog, map[string]string{"go": ""})
	c.entries("reply").ExpectText("Drafting.Done.")
	c.Role("list", "workspace").Role("link", "*Working #1").Click()
	agenttest.WriteFiles(t, h.workspace, map[string]string{"go": ""})
	c.entries("output").ExpectText(h.workspace)

	c.Button("Start a session in workspace").Click()
	c.Role("list", "workspace").Role("link").ExpectCount(2)
	c.Role("list", "my blog").Role("link").ExpectCount(1)
}

func TestTheFlagsAreForNewSessionsOnly(t *testing.T) {
	parallel(t)
	h, c, script := withScripted(t, "qwen")
	c.switchTo("Full access")
	c.turn("say One.")
	shop := h.workspace

	h.workspace, h.args = h.folder("blog"), nil
	h.restart()
	c.Reload()
	agenttest.WriteFiles(t, shop, map[string]string{"here": ""})
	c.ready().turn("await here", "say Two.")
	c.entries("reply").Nth(1).ExpectText("Two.")
	expectPrompts(t, script, "yolo", "yolo")

	c.createSession()
	c.turn("pwd")
	c.entries("output").ExpectText(h.workspace)
}

func TestASessionSaysWhatItLacksUntilThatIsBack(t *testing.T) {
	parallel(t)
	h, c, script := withScripted(t, "qwen")
	c.turn("say One.")
	for path, said := range map[string]string{h.workspace: "*no such folder*workspace*", script.Path: "*Qwen Code is not installed*"} {
		h.must(os.Rename(path, path+".away"))
		c.Reload()
		c.Role("alert").ExpectText("This session can be read, but runs nothing." + said)
		c.entries("reply").ExpectText("One.")
		c.send("say Too soon.")
		c.composer().ExpectValue("say Too soon.").Fill("")

		h.must(os.Rename(path+".away", path))
		c.Role("alert").ExpectAbsent()
	}
	c.turn("say Two.")
	expectPrompts(t, script, "default", "default")
}

func TestAnEmptyProjectCanBeTakenOffTheList(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	c.addProject(h.folder("blog"))
	c.Button("Take blog off the list").Click()
	c.Role("heading", "blog").ExpectAbsent()
	c.Button(c.newSession).ExpectFocused()
	c.createSession()
	c.Role("list", "workspace").Role("link").ExpectCount(2)
}
