#include "weights/pickle.h"

#include <unordered_map>

namespace uproar {
namespace {

using Kind = Pickled::Kind;

constexpr int mostOperations = 1'000'000; // I3D with its optimiser's state takes about 20,000

/// The opcodes are those of Python's pickletools.
class Machine {
public:
    explicit Machine(std::string_view& bytes)
        : m_bytes(bytes)
    {
    }

    Result<Pickle> run()
    {
        for (int count = 0; count < mostOperations; ++count) {
            const auto opcode = static_cast<char>(number(1));
            if (opcode == '.')
                m_pickle.root = pop();
            else if (!pushPlain(opcode) && !combine(opcode) && !remember(opcode))
                m_isDamaged = true;
            if (m_isDamaged)
                return failure("its list of tensors is damaged or cut short");
            if (opcode == '.')
                return std::move(m_pickle);
        }
        return failure("its list of tensors has more than a million items");
    }

private:
    bool pushPlain(char opcode)
    {
        switch (opcode) {
        case 'K':
        case 'M':
            return push({Kind::integer, static_cast<std::int64_t>(number(opcode == 'K' ? 1 : 2))});
        case 'J':
            return push({Kind::integer, static_cast<std::int32_t>(number(4))});
        case '\x8a': // LONG1. No size or offset that is within the limits needs one
        case 'C':
            take(number(1));
            return push({});
        case 'B':
            take(number(4));
            return push({});
        case '\x96': // BYTEARRAY8
            take(number(8));
            return push({});
        case 'G':
            take(8);
            return push({});
        case 'U':
        case '\x8c':
            return push({Kind::text, 0, take(number(1))});
        case 'T':
        case 'X':
            return push({Kind::text, 0, take(number(4))});
        case 'c':
            line();
            return push({Kind::name, 0, line()});
        case ')':
        case ']':
            return push({Kind::sequence});
        case 'N':
        case '}':
        case '\x88': // NEWTRUE
        case '\x89':
        case '\x8f': // EMPTY_SET
            return push({});
        default:
            return false;
        }
    }

    bool combine(char opcode)
    {
        switch (opcode) {
        case 't':
        case '\x91': // FROZENSET
            return push({.kind = Kind::sequence, .items = popMarked()});
        case '\x85': // TUPLE1 to TUPLE3
        case '\x86':
        case '\x87':
            return push({.kind = Kind::sequence, .items = popSome(opcode - '\x84')});
        case 'a':
        case 'e':
        case '\x90': { // ADDITEMS
            const std::vector<int> items = opcode == 'a' ? popSome(1) : popMarked();
            m_pickle.values[top()].items.append_range(items);
            return true;
        }
        case 's':
        case 'u': {
            const std::vector<int> items = opcode == 's' ? popSome(2) : popMarked();
            for (std::size_t index = 0; index + 1 < items.size(); index += 2)
                m_pickle.values[top()].entries.emplace_back(items[index], items[index + 1]);
            return true;
        }
        case '\x93': // STACK_GLOBAL
            return push({Kind::name, 0, m_pickle.values[popSome(2)[1]].text});
        case 'R':
        case '\x81': // NEWOBJ
        case '\x92': { // NEWOBJ_EX
            const std::vector<int> parts = popSome(opcode == '\x92' ? 3 : 2);
            return push({Kind::call, 0, m_pickle.values[parts[0]].text, {parts[1]}});
        }
        case 'Q':
            return push({.kind = Kind::reference, .items = popSome(1)});
        case 'b': // BUILD, whose state is of no interest
        case '0':
            pop();
            return true;
        default:
            return false;
        }
    }

    bool remember(char opcode)
    {
        switch (opcode) {
        case '\x80': // PROTO
        case '\x95': // FRAME
            take(opcode == '\x80' ? 1 : 8);
            return true;
        case '(':
            m_marks.push_back(m_stack.size());
            return true;
        case '\x94': // MEMOIZE
        case 'q':
        case 'r': {
            const std::uint64_t key = opcode == '\x94' ? m_memo.size() : number(opcode == 'q' ? 1 : 4);
            m_memo[key] = top();
            return true;
        }
        case 'h':
        case 'j': {
            const auto found = m_memo.find(number(opcode == 'h' ? 1 : 4));
            if (found != m_memo.end())
                m_stack.push_back(found->second);
            return found != m_memo.end();
        }
        default:
            return false;
        }
    }

    std::string_view take(std::uint64_t count)
    {
        m_isDamaged = m_isDamaged || count > m_bytes.size();
        const std::string_view taken = m_bytes.substr(0, count);
        m_bytes.remove_prefix(taken.size());
        return taken;
    }

    /// Little-endian.
    std::uint64_t number(int bytes)
    {
        std::uint64_t value = 0;
        for (int shift = 0; const char byte : take(bytes))
            value |= std::uint64_t{static_cast<std::uint8_t>(byte)} << (8 * shift++);
        return value;
    }

    std::string_view line()
    {
        const std::string_view text = take(m_bytes.find('\n'));
        take(1);
        return text;
    }

    bool push(Pickled value)
    {
        m_stack.push_back(static_cast<int>(m_pickle.values.size()));
        m_pickle.values.push_back(std::move(value));
        return true;
    }

    /// An empty stack is damage, and gives the placeholder at place 0.
    int top()
    {
        m_isDamaged = m_isDamaged || m_stack.empty();
        return m_stack.empty() ? 0 : m_stack.back();
    }

    int pop()
    {
        const int place = top();
        if (!m_stack.empty())
            m_stack.pop_back();
        return place;
    }

    std::vector<int> popSome(std::size_t count)
    {
        std::vector<int> places(count);
        while (count > 0)
            places[--count] = pop();
        return places;
    }

    std::vector<int> popMarked()
    {
        if (m_marks.empty() || m_marks.back() > m_stack.size()) {
            m_isDamaged = true;
            return {};
        }
        const std::size_t count = m_stack.size() - m_marks.back();
        m_marks.pop_back();
        return popSome(count);
    }

    std::string_view& m_bytes;
    Pickle m_pickle{{Pickled()}};
    std::vector<int> m_stack;
    std::vector<std::size_t> m_marks;
    std::unordered_map<std::uint64_t, int> m_memo;
    bool m_isDamaged = false;
};

} // namespace

Result<Pickle> readPickle(std::string_view& bytes)
{
    return Machine(bytes).run();
}

} // namespace uproar
