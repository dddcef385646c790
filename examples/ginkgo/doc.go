// Package reverse is an ordinary Ginkgo suite that runs on every device. Run it with go test, or with the ginkgo command.
package reverse
