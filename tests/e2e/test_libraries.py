"""The versions of the libraries that variants use are stored."""

import subprocess

from harness import Test, facts, is_built

ADD = "void mine(const float *a, const float *b, float *c, long n) { %s; while (n--) c[n] = a[n] + b[n]; }\n"
PROPERTY = "int %sGetProperty(int part, int *value) { *value = %d + part; return 0; }\n"


class Libraries(Test):
    def versions(self, path="out.h5"):
        return {key: value for key, value in facts(self.folder / path).items() if key.endswith(("_version", "w_simd"))}

    def test_fftw_is_named_only_by_a_run_that_uses_it(self):
        if not is_built("fft/fftw"):
            self.skipTest("fftw is not built")
        self.measure(workload="fft", sizes="8x2", variants="serial")
        self.assertEqual(self.versions(), {})
        self.measure(workload="fft", sizes="8x2", variants="fftw")
        self.assertRegex(self.versions()["fftw_version"], r"^fftw-3\.\d")
        self.assertIn(self.versions()["fftw_simd"], ("none", "sse2", "avx", "avx2", "avx512", "neon"))

    def test_the_copies_that_a_users_code_links_are_asked(self):
        for name, text in (("fftw3f", 'const char fftwf_version[] = "fftw-9.1-sse2-avx-avx2-avx2_128";'),
                           ("cufft", PROPERTY % ("cufft", 10)), ("cusparse", PROPERTY % ("cusparse", 20))):
            subprocess.run(["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", f"lib{name}.so"], cwd=self.folder, check=True,
                           input=f"{text}\nvoid use_{name}(const char *text) {{}}", text=True)
        self.write("mine.c", "void use_fftw3f(const char *), use_cufft(const char *), use_cusparse(const char *);\n" +
                   ADD % 'use_fftw3f(""); use_cufft("CUB_X"); use_cusparse("_ZN3cub17CUB_300102_SM_900")')
        self.measure(workload="vector_add", sizes=8,
                     variants={"source": ["mine.c", "libfftw3f.so", "libcufft.so", "libcusparse.so"], "entry": "mine"})
        self.assertEqual(self.versions(), {"fftw_version": "fftw-9.1-sse2-avx-avx2-avx2_128", "fftw_simd": "avx2",
                                           "cufft_version": "10.11.12", "cusparse_version": "20.21.22", "cub_version": "3.1.2"})
