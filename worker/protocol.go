package worker

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"unsafe"

	"google.golang.org/protobuf/encoding/protowire"
)

// Request is a WorkRequest of Bazel's worker_protocol.proto.
type Request struct {
	Arguments []string
	// Inputs are views of the whole message: clone a string before keeping it beyond the request.
	Inputs []Input
	// SandboxDir is the folder that the request's paths are relative to. Empty means the current one.
	SandboxDir string

	id     uint64
	cancel bool
}

// Input is a file that a request may read. An empty digest says nothing of its contents.
type Input struct{ Path, Digest string }

type response struct {
	id        uint64
	exitCode  int
	output    string
	cancelled bool
}

// Field numbers in worker_protocol.proto.
const (
	requestArguments, requestInputs, requestID, requestCancel, requestSandboxDir = 1, 2, 3, 4, 6
	inputPath, inputDigest                                                       = 1, 2
	responseExitCode, responseOutput, responseID, responseCancelled              = 1, 2, 3, 4
)

// A link of a million modules needs a fifth of this. A longer message is a stream out of step.
const maxRequestSize = 1 << 30

// readRequest reads one length-prefixed request. It returns io.EOF only between requests.
func readRequest(in *bufio.Reader) (*Request, error) {
	size, err := binary.ReadUvarint(in)
	if err != nil {
		return nil, err
	}
	if size > maxRequestSize {
		return nil, fmt.Errorf("a request claims to be %d bytes long", size)
	}
	message := make([]byte, size)
	if _, err := io.ReadFull(in, message); err != nil {
		return nil, fmt.Errorf("a request is cut short: %v", err)
	}
	return decodeRequest(message)
}

// decodeRequest reads the wire format in place. Generated code would allocate three times for each
// input, and a link has one input for every module.
func decodeRequest(message []byte) (*Request, error) {
	r := &Request{}
	err := eachField(message, func(field protowire.Number, number uint64, data []byte) (err error) {
		switch field {
		case requestArguments:
			r.Arguments = append(r.Arguments, string(data))
		case requestInputs:
			var input Input
			input, err = decodeInput(data)
			r.Inputs = append(r.Inputs, input)
		case requestID:
			r.id = number
		case requestCancel:
			r.cancel = number != 0
		case requestSandboxDir:
			r.SandboxDir = string(data)
		}
		return err
	})
	return r, err
}

func decodeInput(message []byte) (input Input, err error) {
	err = eachField(message, func(field protowire.Number, _ uint64, data []byte) error {
		switch text := unsafe.String(unsafe.SliceData(data), len(data)); field {
		case inputPath:
			input.Path = text
		case inputDigest:
			input.Digest = text
		}
		return nil
	})
	return input, err
}

// eachField visits the fields of a message, with the value of each as a number or as bytes.
func eachField(message []byte, visit func(field protowire.Number, number uint64, data []byte) error) error {
	for len(message) > 0 {
		field, kind, size := protowire.ConsumeTag(message)
		if size < 0 {
			return protowire.ParseError(size)
		}
		message = message[size:]
		var number uint64
		var data []byte
		switch kind {
		case protowire.VarintType:
			number, size = protowire.ConsumeVarint(message)
		case protowire.BytesType:
			data, size = protowire.ConsumeBytes(message)
		default:
			size = protowire.ConsumeFieldValue(field, kind, message)
		}
		if size < 0 {
			return protowire.ParseError(size)
		}
		message = message[size:]
		if err := visit(field, number, data); err != nil {
			return err
		}
	}
	return nil
}

// encode returns a WorkResponse with its length before it.
func (r response) encode() []byte {
	var message []byte
	number := func(field protowire.Number, value uint64) {
		message = protowire.AppendVarint(protowire.AppendTag(message, field, protowire.VarintType), value)
	}
	number(responseExitCode, uint64(r.exitCode))
	number(responseID, r.id)
	number(responseCancelled, protowire.EncodeBool(r.cancelled))
	message = protowire.AppendTag(message, responseOutput, protowire.BytesType)
	// Bazel takes a string field that is not UTF-8 for a broken worker, and fails every request in flight.
	message = protowire.AppendString(message, strings.ToValidUTF8(r.output, "\uFFFD"))
	return protowire.AppendBytes(nil, message)
}
