<?xml version="1.0" encoding="UTF-8"?>
{#- QTI 1.2, with the metadata by which Canvas knows a numerical question. A section is a group to pick one from. #}
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ ident }}" title="{{ title }}">
<section ident="root_section">
{%- for topic in topics %}
  <section ident="{{ ident }}-{{ loop.index }}" title="{{ topic.name }}">
    <selection_ordering>
      <selection>
        <selection_number>1</selection_number>
        <selection_extension><points_per_item>1</points_per_item></selection_extension>
      </selection>
    </selection_ordering>
    {%- for item in topic.variants %}
    <item ident="{{ ident }}-{{ item.key }}" title="{{ item.title }}">
      <itemmetadata>
        <qtimetadata>
          <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>numerical_question</fieldentry></qtimetadatafield>
          <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>1</fieldentry></qtimetadatafield>
        </qtimetadata>
      </itemmetadata>
      <presentation>
        <material><mattext texttype="text/html">{{ item.text("%24IMS-CC-FILEBASE%24/images") }}</mattext></material>
        <response_str ident="response1" rcardinality="Single">
          <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
        </response_str>
      </presentation>
      <resprocessing>
        <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
        <respcondition continue="Yes">
          <conditionvar><other/></conditionvar>
          <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
        </respcondition>
        <respcondition continue="No">
          <conditionvar>
            <or>
              <varequal respident="response1">{{ item.answer }}</varequal>
              <and>
                <vargte respident="response1">{{ item.answer - item.tolerance }}</vargte>
                <varlte respident="response1">{{ item.answer + item.tolerance }}</varlte>
              </and>
            </or>
          </conditionvar>
          <setvar action="Set" varname="SCORE">100</setvar>
        </respcondition>
      </resprocessing>
      <itemfeedback ident="general_fb">
        <flow_mat><material><mattext texttype="text/html">{{ item.solution }}</mattext></material></flow_mat>
      </itemfeedback>
    </item>
    {%- endfor %}
  </section>
{%- endfor %}
</section>
</assessment>
</questestinterop>
