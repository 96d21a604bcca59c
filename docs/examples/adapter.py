import json
import sys
from typing import Any


def merge(chains: list[list[int]]) -> Any:  # Your implementation goes here.
    order = []
    while chains := [chain for chain in chains if chain]:
        tails = {member for chain in chains for member in chain[1:]}
        head = next((chain[0] for chain in chains if chain[0] not in tails), None)
        if head is None:
            return None
        order.append(head)
        chains = [chain[1:] if chain[0] == head else chain for chain in chains]
    return order


def answer(case: dict[str, Any]) -> dict[str, Any]:
    orders: list[Any] = []
    for index, declared in enumerate(case["classes"]):
        merged = merge([orders[base] for base in declared["bases"]] + [declared["bases"]])
        orders.append("rejected" if merged is None else [index, *merged])
    return {"orders": [orders[index] for index in case["ask"]]}


print(json.dumps({"c3check": 1, "name": "example 1.0"}), flush=True)
for line in sys.stdin:
    print(json.dumps({"results": [answer(case) for case in json.loads(line)["cases"]]}), flush=True)
