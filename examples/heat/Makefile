# One program in four forms, each a target of its own. They share main.c.

CFLAGS = -O3 -march=native
BLOCK = 256
NVCC = nvcc
# For clang: OFFLOAD_CC=clang OFFLOAD_FLAGS='-fopenmp --offload-arch=native'
OFFLOAD_CC = gcc
OFFLOAD_FLAGS = -fopenmp -foffload=nvptx-none -foffload-options=nvptx-none=-misa=sm_75 -no-pie \
    -fno-stack-protector -fcf-protection=none

serial: main.o serial.c heat.h
	$(CC) $(CFLAGS) main.o serial.c -o $@

openmp: main.o openmp.c heat.h
	$(CC) $(CFLAGS) -fopenmp main.o openmp.c -o $@

offload: main.o offload.c heat.h
	$(OFFLOAD_CC) $(CFLAGS) $(OFFLOAD_FLAGS) main.o offload.c -o $@

cuda: main.o cuda.cu heat.h
	$(NVCC) -O3 -arch=native -DBLOCK=$(BLOCK) main.o cuda.cu -o $@

main.o: heat.h

clean:
	rm -f main.o serial openmp offload cuda
