// Hands half of libFuzzer's mutations to the structural mutator.
#include "fuzz/case_targets.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  const std::size_t mutated =
      seed % 2 == 0 ? c3::fuzzing::mutate_case(c3::fuzzing::target_kind(), {data, most}, size, seed)
                    : 0;
  return mutated != 0 ? mutated : LLVMFuzzerMutate(data, size, most);
}
