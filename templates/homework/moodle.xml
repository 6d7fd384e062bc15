<?xml version="1.0" encoding="UTF-8"?>
{#- Moodle XML: a category for each topic, from which a quiz takes a random question. #}
<quiz>
{%- for topic in topics %}
  <question type="category">
    <category><text>$course$/top/{{ title|replace("/", "//") }}/{{ "%02d"|format(loop.index) }} {{ topic.name }}</text></category>
  </question>
  {%- for item in topic.variants %}
  <question type="numerical">
    <name><text>{{ item.title }}</text></name>
    <questiontext format="html">
      <text>{{ item.text("@@PLUGINFILE@@") }}</text>
      {%- for name, content in item.pictures.items() %}
      <file name="{{ name }}" path="/" encoding="base64">{{ content|base64 }}</file>
      {%- endfor %}
    </questiontext>
    <generalfeedback format="html"><text>{{ item.solution }}</text></generalfeedback>
    <defaultgrade>1</defaultgrade>
    <answer fraction="100">
      <text>{{ item.answer }}</text>
      <tolerance>{{ item.tolerance }}</tolerance>
    </answer>
  </question>
  {%- endfor %}
{%- endfor %}
</quiz>
