//go:build linux

package reports

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

// browser drives one tab of headless Chromium over the DevTools protocol, on a pair of pipes.
type browser struct {
	Gomega
	commands *os.File
	replies  *bufio.Reader
	session  string
	calls    int
	// complaints holds the uncaught exceptions, dialogs and policy violations so far.
	complaints []string
}

func startBrowser(t *testing.T) *browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("chromium is not on PATH")
	}
	b := &browser{Gomega: NewWithT(t)}
	b.Expect(err).NotTo(HaveOccurred())
	// Chromium's helpers can outlive it by a moment, and t.TempDir fails a test whose folder is still in use.
	profile, err := os.MkdirTemp("", "conformance-chromium-")
	b.Expect(err).NotTo(HaveOccurred())
	arguments := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --disable-dev-shm-usage --remote-debugging-pipe`)
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox")
	}
	theirCommands, commands, err := os.Pipe()
	b.Expect(err).NotTo(HaveOccurred())
	replies, theirReplies, err := os.Pipe()
	b.Expect(err).NotTo(HaveOccurred())
	process := exec.Command(program, append(arguments, "--user-data-dir="+profile)...)
	process.ExtraFiles, process.SysProcAttr = []*os.File{theirCommands, theirReplies}, &syscall.SysProcAttr{Setpgid: true}
	b.Expect(process.Start()).To(Succeed())
	t.Cleanup(func() {
		_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL)
		_, _, _, _ = process.Wait(), commands.Close(), replies.Close(), os.RemoveAll(profile)
	})
	b.Expect([]error{theirCommands.Close(), theirReplies.Close(), replies.SetDeadline(time.Now().Add(5 * time.Minute))}).To(HaveEach(Succeed()))
	b.commands, b.replies = commands, bufio.NewReader(replies)

	target := b.call("Target.createTarget", object{"url": "about:blank"})["targetId"]
	b.session = fmt.Sprint(b.call("Target.attachToTarget", object{"targetId": target, "flatten": true})["sessionId"])
	for _, domain := range []string{"Page", "Runtime", "Log"} {
		b.call(domain+".enable", object{})
	}
	return b
}

type object = map[string]any

type devToolsMessage struct {
	ID      int    `json:"id"`
	Session string `json:"sessionId,omitempty"`
	Method  string `json:"method"`
	Params  object `json:"params"`
	Result  object `json:"result,omitempty"`
	Error   object `json:"error,omitempty"`
}

func (b *browser) send(method string, params object) {
	b.calls++
	command, err := json.Marshal(devToolsMessage{ID: b.calls, Session: b.session, Method: method, Params: params})
	b.Expect(err).NotTo(HaveOccurred())
	b.Expect(b.commands.Write(append(command, 0))).Error().NotTo(HaveOccurred())
}

func (b *browser) await(wanted func(devToolsMessage) bool) object {
	for {
		text, err := b.replies.ReadBytes(0)
		b.Expect(err).NotTo(HaveOccurred())
		var message devToolsMessage
		b.Expect(json.Unmarshal(text[:len(text)-1], &message)).To(Succeed())
		b.Expect(message.Error).To(BeNil())
		switch message.Method {
		case "Runtime.exceptionThrown", "Page.javascriptDialogOpening", "Log.entryAdded":
			b.complaints = append(b.complaints, string(text))
		}
		if wanted(message) {
			return message.Result
		}
	}
}

func (b *browser) call(method string, params object) object {
	b.send(method, params)
	return b.await(func(message devToolsMessage) bool { return message.ID == b.calls })
}

func (b *browser) open(url string) {
	b.send("Page.navigate", object{"url": url})
	b.await(func(message devToolsMessage) bool { return message.Method == "Page.loadEventFired" })
}

func (b *browser) evaluate(expression string) any {
	reply := b.call("Runtime.evaluate", object{"expression": expression, "returnByValue": true, "awaitPromise": true})
	b.Expect(reply).NotTo(HaveKey("exceptionDetails"), expression)
	return reply["result"].(object)["value"]
}

// texts returns the text of each element that the selector matches.
func (b *browser) texts(selector string) any {
	return b.evaluate(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((element) => element.textContent)`, selector))
}

func (b *browser) click(selector string) {
	b.evaluate(fmt.Sprintf(`document.querySelector(%q).click()`, selector))
}

// follow clicks a link, and waits until the page has drawn what it leads to.
func (b *browser) follow(selector string) {
	b.navigate(fmt.Sprintf(`document.querySelector(%q).click()`, selector))
}

func (b *browser) navigate(statement string) {
	b.evaluate(`new Promise((done) => { addEventListener("hashchange", () => done(), {once: true}); ` + statement + ` })`)
}

func (b *browser) press(key string, code int) {
	for _, event := range []string{"keyDown", "keyUp"} {
		b.call("Input.dispatchKeyEvent", object{"type": event, "key": key, "windowsVirtualKeyCode": code})
	}
}

func (b *browser) resize(width int) {
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false})
}

func (b *browser) typeInto(selector, text string) {
	b.evaluate(fmt.Sprintf(`document.querySelector(%q).focus()`, selector))
	b.call("Input.insertText", object{"text": text})
}
