#include "text/sentiment.h"

#include <algorithm>

namespace uproar {
namespace {

bool negates(const std::u32string& word)
{
    // "t" is what is left of "n't".
    return word == U"not" || word == U"no" || word == U"never" || word == U"t" || word.starts_with(U'不')
        || word.starts_with(U'没');
}

struct Assessment {
    float polarity = 0;
    bool negated = false;
};

} // namespace

float polarity(const Tokens& tokens)
{
    std::vector<Assessment> assessments;
    bool negation = false;
    float intensity = 1;
    for (const std::u32string& token : tokens.words) {
        if (negates(token)) {
            negation = true;
        } else if (const Word* word = findWord(token)) {
            if (intensity == 1)
                assessments.push_back({word->polarity, negation});
            else
                assessments.back().polarity = word->polarity * intensity;
            intensity = negation ? 1 / word->intensity : word->intensity;
            negation = false;
        } else if (token == U"!" && !assessments.empty()) {
            assessments.back().polarity *= 1.25F;
        } else if (token.size() > 1) {
            negation = false;
            intensity = 1;
        }
    }

    float sum = 0;
    for (const Assessment& assessment : assessments)
        sum += std::clamp(assessment.polarity, -1.0F, 1.0F) * (assessment.negated ? -0.5F : 1);
    return assessments.empty() ? 0 : sum / static_cast<float>(assessments.size());
}

Feeling feelingOf(const Tokens& tokens)
{
    for (const std::u32string& token : tokens.words) {
        if (const Word* word = findWord(token); word != nullptr && word->feeling != Feeling::none)
            return word->feeling;
    }
    return tokens.phrase == U"?" ? Feeling::surprise : Feeling::none;
}

} // namespace uproar
