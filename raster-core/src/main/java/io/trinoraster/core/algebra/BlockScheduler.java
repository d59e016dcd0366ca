package io.trinoraster.core.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;

import static com.google.common.collect.ImmutableList.toImmutableList;

/**
 * Gives registers to the values that a script's outputs depend on, and uses a register again after its value's last use.
 */
final class BlockScheduler
{
    private BlockScheduler() {}

    /**
     * Each value comes after its operands.
     */
    static BlockProgram schedule(List<BlockValue> values, SortedMap<Integer, BlockValue> outputs, List<Integer> bandsNeeded)
    {
        Map<BlockValue, Integer> lastUses = new HashMap<>();
        outputs.values().forEach(output -> lastUses.put(output, values.size()));
        for (int index = values.size() - 1; index >= 0; index--) {
            if (lastUses.containsKey(values.get(index))) {
                for (BlockValue operand : values.get(index).operands()) {
                    lastUses.putIfAbsent(operand, index);
                }
            }
        }

        ImmutableList.Builder<Consumer<BlockEvaluator>> setup = ImmutableList.builder();
        ImmutableList.Builder<Consumer<BlockEvaluator>> steps = ImmutableList.builder();
        Map<BlockValue, Integer> registers = new HashMap<>();
        Deque<Integer> free = new ArrayDeque<>();
        int registerCount = 0;
        for (int index = 0; index < values.size(); index++) {
            BlockValue value = values.get(index);
            if (!lastUses.containsKey(value)) {
                continue;
            }
            for (BlockValue operand : ImmutableSet.copyOf(value.operands())) {
                if (!operand.isUniform() && lastUses.get(operand) == index) {
                    free.push(registers.get(operand));
                }
            }
            int target = value.isUniform() || free.isEmpty() ? registerCount++ : free.pop();
            registers.put(value, target);
            (value.isUniform() ? setup : steps).add(value.bind(value.operands().stream().mapToInt(registers::get).toArray(), target));
        }
        List<BlockProgram.Output> results = outputs.entrySet().stream()
                .map(output -> new BlockProgram.Output(output.getKey(), registers.get(output.getValue())))
                .collect(toImmutableList());
        return new BlockProgram(setup.build(), steps.build(), registerCount, results, bandsNeeded, false);
    }
}
