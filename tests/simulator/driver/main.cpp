// Runs the variant that it is linked with, which turns n words into n others, on the words of its
// standard input. So a test can choose the data. It makes three calls, and prints each result. The
// last one finds the workspace as the first one left it.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "breakeven_variant.h"

extern "C" const be_variant be_this_variant;

extern "C" be_status be_fail(be_status, const char *format, ...) {
    std::fprintf(stderr, "%s\n", format);
    std::exit(EXIT_FAILURE);
}

int main() {
    constexpr uint32_t GARBAGE = 0xdeadbeef;
    std::vector<uint32_t> input;
    for (uint32_t word = 0; std::fread(&word, sizeof word, 1, stdin) == 1;) {
        input.push_back(word);
    }
    const be_variant &variant = be_this_variant;
    be_call call = {};
    call.dims[0] = input.size();
    std::vector<uint32_t> workspace(variant.workspace_bytes(&call) / sizeof(uint32_t), GARBAGE);
    std::vector<uint32_t> output(input.size());
    call.operands[0] = input.data();
    call.operands[1] = output.data();
    call.workspace = workspace.data();
    if (variant.setup != nullptr) {
        variant.setup(&call, &call.state);
    }
    const auto run = [&] {
        output.assign(input.size(), GARBAGE);
        variant.run(&call);
        std::fwrite(output.data(), sizeof output[0], output.size(), stdout);
    };
    run();
    const std::vector<uint32_t> after_first = workspace;
    run();
    workspace.assign(after_first.begin(), after_first.end());
    run();
}
